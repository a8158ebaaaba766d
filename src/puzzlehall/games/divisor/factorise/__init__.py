"""Factorise in the browser: its falling form, and all that it shares with the calm one."""
