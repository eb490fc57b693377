"""A table's facts put into words and files: sentences, JSON, text, spreadsheets and a chart."""
