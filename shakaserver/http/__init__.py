"""What every request passes through: the bridge, middleware, parsers and error pages."""
