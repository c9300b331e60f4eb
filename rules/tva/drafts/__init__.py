"""“Roll me a case”: a mission put together from tables that are written to fit any row of the others."""
