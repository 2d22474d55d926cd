/** What the editor fetches only after it has opened. See `lazy.tsx`. */

export { IconPicker } from "../icons/icon-picker";
export { QrForm } from "../icons/qr-form";
export { GridEditor } from "./grid-editor";
export { FigureSections } from "./sections";
