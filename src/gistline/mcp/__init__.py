"""A Model Context Protocol server over some folders. `import mcp`, here as anywhere, is the protocol's own SDK."""
