"""What every page needs: opening a table or group by its key, drawing a screen, and errors."""
