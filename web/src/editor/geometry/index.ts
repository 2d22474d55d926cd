export * from "./camera";
export * from "./shapes";
