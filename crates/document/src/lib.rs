//! Layers, changes, authoring keys, the design brief and tool manifests.
