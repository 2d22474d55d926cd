export { htmlNote, noteIn } from "./notes";
export { paragraphsFromHtml } from "./read";
export { tableFromHtml, tableHtmlOf } from "./table";
export { htmlOf } from "./write";
