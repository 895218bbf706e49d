"""What loads at first use. Each feature has a `mount(session)`."""
