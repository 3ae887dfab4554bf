"""Documents laid out as pages, for the preview, a printer or a PDF."""
