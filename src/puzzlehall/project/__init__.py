"""Settings, root URLs, start-up, the server, the log and the doctor."""
