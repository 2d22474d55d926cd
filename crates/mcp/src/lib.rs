//! The MCP envelope over HTTP and stdio.
