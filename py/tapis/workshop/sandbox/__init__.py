"""What runs beside a pupil's code. It imports only the standard library, and knows no answer."""
