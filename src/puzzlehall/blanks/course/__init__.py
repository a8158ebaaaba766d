"""The two courses: their lessons, and how an exercise is judged. docs/courses.md has the format."""
