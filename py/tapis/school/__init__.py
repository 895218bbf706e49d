"""What a teacher keeps: classes, assignments, hand-ins and marks."""
