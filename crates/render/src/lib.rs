//! Text layout, the scene, and the pictures, exports and checks made from it.
