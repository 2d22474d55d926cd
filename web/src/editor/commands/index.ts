export * from "./arrange";
export * from "./selection";
export * from "./structure";
export * from "./zoom";
