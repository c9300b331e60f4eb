"""The pages that export, import and claim."""
