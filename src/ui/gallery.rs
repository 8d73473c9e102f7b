//! The bundled sketches, as thumbnails by topic.
