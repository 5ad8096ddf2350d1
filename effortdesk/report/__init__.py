"""An Estimate to content blocks, and blocks to PDF, HTML and Excel."""
