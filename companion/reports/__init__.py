"""A table put into forms that people take away: text, spreadsheets and a chart."""
