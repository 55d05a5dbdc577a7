"""What every front end shares: numbers and terms as plain text, escaping, and spreadsheets."""
