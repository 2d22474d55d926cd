export * from "./camera";
export * from "./line";
export * from "./resize";
export * from "./shapes";
export * from "./snapping";
