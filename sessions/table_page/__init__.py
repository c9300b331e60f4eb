"""What a seat's page shows: its panels and its entries, as HTML."""
