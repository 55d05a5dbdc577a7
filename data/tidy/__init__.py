"""The last step of a reading: from recognised tables to tidy samples, patients and events."""
