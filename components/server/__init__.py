"""What stands between the network and the dashboard: guards, sign-in, the log and housekeeping."""
