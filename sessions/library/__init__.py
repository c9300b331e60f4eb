"""What lies on the table beside the dice: props, their pictures, and the safety tools."""
