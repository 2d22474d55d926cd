// Generated from crates/document/src/field/declaration.rs. Do not edit.

/** A picture whose bytes the server holds under `checksum`. An imported file may hold other shapes. */
export type StoredImage = {
  id: string;
  source: string;
  type: string;
  format: string;
  width: number;
  height: number;
  checksum: string;
};

/** What a cell may have in place of its table's fields. */
export type CellStyle = Pick<Row, "bg" | "fg" | "fontSize" | "weight" | "align" | "valign" | "textInset" | "borders">;

/** A cell of `data`. It is an object only if it has a style or a span. */
export type Cell = string | number | ({ value: string | number; rowSpan?: number; columnSpan?: number } & CellStyle);

/** A layer. Rows are sparse, and imported ones may carry further fields that Easel keeps but does not draw. */
export type Row = {
  id: string;
  /** A frame is an artboard; a group paints nothing itself. The last five are kept but not drawn. */
  kind?:
    | "box"
    | "text"
    | "image"
    | "path"
    | "frame"
    | "group"
    | "table"
    | "chart"
    | "audio"
    | "camera"
    | "3d"
    | "web"
    | "webcam";
  /** Label in the layer list. */
  name?: string;
  /** The artboard that holds the layer; empty for the pasteboard. */
  frame?: string;
  /** The group that holds the layer. */
  group?: string;
  /** The page that holds the layer; empty for the first. */
  pageId?: string;
  /** Not drawn, with all that it holds. */
  hidden?: boolean;
  /** Agents cannot change the layer or what it holds. */
  locked?: boolean;
  /** An http, https or mailto address, or # and an artboard's id. */
  link?: string;
  /** Left edge before rotation, always in canvas pixels. */
  x?: number;
  /** Top edge before rotation; y grows downwards. */
  y?: number;
  /** Width. */
  w?: number;
  /** Height. */
  h?: number;
  /** With hug w follows the content, with fill the container. */
  layoutW?: "fixed" | "hug" | "fill";
  /** The same for h. */
  layoutH?: "fixed" | "hug" | "fill";
  /** Least w. */
  layoutMinW?: number;
  /** Most w; 0 is none. */
  layoutMaxW?: number;
  /** Least h. */
  layoutMinH?: number;
  /** Most h; 0 is none. */
  layoutMaxH?: number;
  /** Degrees clockwise about the centre; other angles are wrapped. */
  rot?: number;
  /** Mirrors left to right. */
  flipH?: boolean;
  /** Mirrors top to bottom. */
  flipV?: boolean;
  /** Flips mirror the text too. */
  flipText?: boolean;
  /** How a box or an artboard places its items, as in CSS. */
  layout?: "none" | "flex" | "grid";
  /** The way that a flex layout runs. */
  layoutDirection?: "row" | "row-reverse" | "column" | "column-reverse";
  /** Items that do not fit start a new line. */
  layoutWrap?: boolean;
  /** Space between items, across. */
  layoutGapX?: number;
  /** Space between items, down. */
  layoutGapY?: number;
  /** Space inside the top edge. */
  layoutPadTop?: number;
  /** Space inside the right edge. */
  layoutPadRight?: number;
  /** Space inside the bottom edge. */
  layoutPadBottom?: number;
  /** Space inside the left edge. */
  layoutPadLeft?: number;
  /** Where items sit across a flex layout's direction, or down their grid cells. */
  layoutAlign?: "start" | "center" | "end" | "stretch";
  /** Where items sit along a flex layout's direction, or a grid's columns in it. */
  layoutJustify?:
    | "start"
    | "center"
    | "end"
    | "stretch"
    | "space-between"
    | "space-around"
    | "space-evenly";
  /** Where wrapped lines, or a grid's rows, sit. */
  layoutAlignContent?:
    | "start"
    | "center"
    | "end"
    | "stretch"
    | "space-between"
    | "space-around"
    | "space-evenly";
  /** Where items sit across their grid cells. */
  layoutJustifyItems?: "start" | "center" | "end" | "stretch";
  /** Tracks, such as 120px 1fr 25% auto; also repeat() and minmax(). */
  gridColumns?: string;
  /** Tracks for the rows; further rows are auto. In a table, least heights. */
  gridRows?: string;
  /** The container that places the layer. */
  layoutOwner?: string;
  /** Its place in the flow; ties go by paint order. */
  layoutOrder?: number;
  /** Its own layoutAlign. */
  layoutSelf?: "auto" | "start" | "center" | "end" | "stretch";
  /** Its own layoutJustifyItems. */
  layoutJustifySelf?: "auto" | "start" | "center" | "end" | "stretch";
  /** Space above it. */
  layoutMarginTop?: number;
  /** Space to its right. */
  layoutMarginRight?: number;
  /** Space below it. */
  layoutMarginBottom?: number;
  /** Space to its left. */
  layoutMarginLeft?: number;
  /** Its grid row, from 1; 0 is the next free one. */
  layoutRow?: number;
  /** Its grid column, from 1; 0 is the next free one. */
  layoutColumn?: number;
  /** How many rows it covers. */
  layoutRowSpan?: number;
  /** How many columns it covers. */
  layoutColumnSpan?: number;
  /** Those four as in CSS, such as 1 / 2 / span 2 / 4. */
  layoutArea?: string;
  /** Takes it out of the flow. */
  layoutAbsolute?: boolean;
  /** Out of the flow: its left edge, from the container's. */
  layoutX?: number;
  /** Out of the flow: its top edge, from the container's. */
  layoutY?: number;
  /** Its rotation within the container. */
  layoutAngle?: number;
  /** The artboard with role master that is drawn beneath this one. */
  master?: string;
  /** Position among artboards; ties go by x. */
  order?: number;
  /** Cuts off what reaches past the artboard. */
  clipChildren?: boolean;
  /** Pixels to the inch in print. */
  dpi?: number;
  /** Pixels printed outside each edge. */
  bleed?: number;
  /** Outline that is filled and that clips the content. */
  shape?: "rect" | "rounded" | "pill" | "ellipse" | "circle";
  /** Corner radius; needs shape rounded. */
  radius?: number;
  /** Fill colour; an artboard without one is white. */
  bg?: string;
  /** Gradient over the fill: lin, rad or con, an angle, then stops, as in lin_90_ff8800-0_202040-100. */
  grad?: string;
  /** Percent, for the whole layer. */
  opacity?: number;
  /** How the layer mixes with what is behind it. */
  blend?:
    | "normal"
    | "multiply"
    | "screen"
    | "overlay"
    | "darken"
    | "lighten"
    | "color-dodge"
    | "color-burn"
    | "hard-light"
    | "soft-light"
    | "difference"
    | "exclusion"
    | "hue"
    | "saturation"
    | "color"
    | "luminosity";
  /** Gaussian blur of the layer. */
  blur?: number;
  /** Gaussian blur of what is behind the layer. */
  bgBlur?: number;
  /** Masks the layer to that layer's rectangle or ellipse. */
  clip?: string;
  /** What casts the shadow: the outline, the glyphs, all paint, or the height z. */
  shadow?: "none" | "box" | "text" | "content" | "depth";
  /** Shadow colour. */
  shadowColor?: string;
  /** Shadow offset to the right. */
  shadowX?: number;
  /** Shadow offset downwards. */
  shadowY?: number;
  /** Shadow blur radius, as in CSS. */
  shadowBlur?: number;
  /** Height for a depth shadow; does not affect stacking. */
  z?: number;
  /** Stroke colour; needs strokeW. */
  stroke?: string;
  /** Stroke width: centred on a path, inside other shapes. */
  strokeW?: number;
  /** Dash pattern. */
  strokeDash?: "" | "dashed" | "dotted";
  /** Ends of an open path. */
  strokeCap?: "round" | "butt" | "square";
  /** Corners of a path. */
  strokeJoin?: "round" | "miter" | "bevel";
  /** Dash length for dashed. */
  strokeDashLen?: number;
  /** Gap length for dashed. */
  strokeGapLen?: number;
  /** Up to 16 dash and gap lengths, separated by spaces. */
  strokeDashArray?: string;
  /** Stretches dashes to meet the corners. */
  dashFit?: boolean;
  /** A data URI, an asset id or a stored image object. */
  image?: StoredImage | string;
  /** How the image fills the layer. */
  fit?: "contain" | "cover" | "fill";
  /** Where the image sits when its proportions differ. */
  imgpos?:
    | "center"
    | "left top"
    | "center top"
    | "right top"
    | "left center"
    | "center center"
    | "right center"
    | "left bottom"
    | "center bottom"
    | "right bottom";
  /** The part to show: {x,y,w,h} in fractions. */
  crop?: { x: number; y: number; w: number; h: number };
  /** Description for screen readers. */
  alt?: string;
  /** Words, with markup such as **bold**, lists and {#c00 u|runs}. */
  text?: string;
  /** The linked style, which gives the fields that the layer does not set. */
  textStyle?: string;
  /** Turns markup off. */
  plainText?: boolean;
  /** Text colour. */
  fg?: string;
  /** Size in pixels. */
  fontSize?: number;
  /** Font weight. */
  weight?:
    | "100"
    | "200"
    | "300"
    | "400"
    | "500"
    | "600"
    | "700"
    | "800"
    | "900";
  /** Slants all of the text. */
  italic?: boolean;
  /** sans, display, mono, or a family name. */
  font?: string;
  /** Horizontal alignment. */
  align?: "center" | "left" | "right" | "justify";
  /** Vertical alignment. */
  valign?: "middle" | "top" | "bottom";
  /** Multiple of the size. */
  lineHeight?: number;
  /** Letter spacing in pixels. */
  tracking?: number;
  /** Inset of the text on all sides. */
  pad?: number;
  /** Added to pad: top, right, bottom and left. */
  textInset?: [number, number, number, number];
  /** Paragraph attributes: a line for plain paragraphs, then one for each list level. */
  levels?: string;
  /** Draws the words in capitals. */
  uppercase?: boolean;
  /** Starts a new line at the layer's edge. */
  wrapText?: boolean;
  /** Cuts off text that reaches past the layer's shape. */
  clipText?: boolean;
  /** Standard ligatures. */
  ligatures?: boolean;
  /** Stylistic alternates. */
  alternates?: boolean;
  /** Shrinks the text until it fits. */
  fitText?: boolean;
  /** Base direction; empty follows the text. */
  textDirection?: "" | "ltr" | "rtl";
  /** Contours in fractions of w and h; write it with $points or $d. */
  path?: string;
  /** Which parts of a crossing path are filled. */
  fillRule?: "nonzero" | "evenodd";
  /** Fills the path with grad, which it otherwise ignores. */
  gradOnPath?: boolean;
  /** The path cuts the image, and is the outline of a layer of any kind. */
  imageOnPath?: boolean;
  /** Arrowhead at the start. */
  headStart?: "none" | "triangle" | "open" | "circle" | "diamond" | "bar";
  /** Arrowhead at the end. */
  headEnd?: "none" | "triangle" | "open" | "circle" | "diamond" | "bar";
  /** The layer where a connector starts. */
  bindStart?: string;
  /** The layer where a connector ends. */
  bindEnd?: string;
  /** The course of a connector. */
  route?:
    | ""
    | "straight"
    | "elbow"
    | "elbow-v"
    | "elbow-h"
    | "elbow-src"
    | "elbow-tgt"
    | "curved"
    | "curved-v"
    | "curved-h"
    | "arc"
    | "arc-wide"
    | "arc-flip"
    | "arc-flip-wide";
  /** A connector is not put below its siblings. */
  keepsOrder?: boolean;
  /** Rows, or CSV. A cell may be {value,rowSpan,columnSpan,bg,fg,weight,align,…}. */
  data?: Array<Array<Cell>>;
  /** The permanent ids of those rows and columns; derived for you. */
  dataIds?: { rows: Array<string>; columns: Array<string> };
  /** The first row names the columns. */
  headingRow?: boolean;
  /** Stresses a table's last row. */
  totalRow?: boolean;
  /** Shades every other row. */
  banded?: boolean;
  /** The fill of a table's rows, and that of its bands. */
  rowColors?: Array<string>;
  /** The kind of chart. */
  chart?:
    | "column"
    | "bar"
    | "line"
    | "area"
    | "pie"
    | "donut"
    | "scatter";
  /** Stacks the series. */
  stacked?: boolean;
  /** Stacks the series to 100%. */
  stackedPercent?: boolean;
  /** One for each series or slice; a table's heading fill. */
  colors?: Array<string>;
  /** A category or series to stress. */
  highlight?: string;
  /** Values at the marks. */
  dataLabels?: "auto" | "on" | "off";
  /** With one series of bars, colors has one for each category. */
  colorByCategory?: boolean;
  /** Title above the chart. */
  chartTitle?: string;
  /** Where the series are named. */
  legend?: "auto" | "none" | "top" | "right" | "bottom";
  /** Start of the value axis. */
  axisMin?: number;
  /** End of the value axis. */
  axisMax?: number;
  /** Title of the value axis. */
  valueTitle?: string;
  /** Title of the other axis. */
  categoryTitle?: string;
  /** Such as $#,##0.0 or 0%. */
  numberFormat?: string;
  /** The cells' decimal mark. */
  decimal?: "" | "." | ",";
  /** A table's lines, such as 2 #ccc, or top;right;bottom;left;rows;columns. */
  borders?: string;
  /** A Lucide icon's name, drawn in fg. */
  icon?: string;
  /** Text to draw as a QR code, in fg on bg. */
  qr?: string;
  /** Speaker notes. */
  notes?: string;
  /** What the layer is for. A slide's layer fills its master's placeholder of that role. */
  role?: string;
  /** The slide layout that the layer came from. */
  archetype?: string;
  /** The recurring element that the layer stands for. */
  furniture?: string;
  /** Which colours follow a token, as JSON; derived for you. */
  tokenLinks?: string;
  /** The fields that the row does not set itself, with their values, by where they come from. */
  inherited?: { style?: Record<string, unknown>; placeholder?: Record<string, unknown> };
};

export type FieldName = Exclude<keyof Row, "id" | "inherited">;

/** Each field's type and limits. `default` is what is drawn when the field is absent. */
export const FIELDS = {
  kind: {
    "type": "select",
    "default": "box",
    "options": [
      "box",
      "text",
      "image",
      "path",
      "frame",
      "group",
      "table",
      "chart",
      "audio",
      "camera",
      "3d",
      "web",
      "webcam"
    ],
    "section": "Identity"
  },
  name: {
    "type": "text",
    "default": "",
    "maxLength": 1000,
    "section": "Identity"
  },
  frame: {
    "type": "id",
    "default": "",
    "section": "Identity"
  },
  group: {
    "type": "id",
    "default": "",
    "section": "Identity"
  },
  pageId: {
    "type": "id",
    "default": "",
    "section": "Identity"
  },
  hidden: {
    "type": "boolean",
    "default": false,
    "section": "Identity"
  },
  locked: {
    "type": "boolean",
    "default": false,
    "section": "Identity"
  },
  link: {
    "type": "text",
    "default": "",
    "maxLength": 2000,
    "section": "Identity"
  },
  x: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Geometry"
  },
  y: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Geometry"
  },
  w: {
    "type": "number",
    "default": 1,
    "min": 1,
    "max": 10000000,
    "section": "Geometry"
  },
  h: {
    "type": "number",
    "default": 1,
    "min": 1,
    "max": 10000000,
    "section": "Geometry"
  },
  layoutW: {
    "type": "select",
    "default": "fixed",
    "options": [
      "fixed",
      "hug",
      "fill"
    ],
    "section": "Geometry"
  },
  layoutH: {
    "type": "select",
    "default": "fixed",
    "options": [
      "fixed",
      "hug",
      "fill"
    ],
    "section": "Geometry"
  },
  layoutMinW: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Geometry"
  },
  layoutMaxW: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Geometry"
  },
  layoutMinH: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Geometry"
  },
  layoutMaxH: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Geometry"
  },
  rot: {
    "type": "number",
    "default": 0,
    "min": -180,
    "max": 180,
    "section": "Geometry"
  },
  flipH: {
    "type": "boolean",
    "default": false,
    "section": "Geometry"
  },
  flipV: {
    "type": "boolean",
    "default": false,
    "section": "Geometry"
  },
  flipText: {
    "type": "boolean",
    "default": true,
    "section": "Geometry"
  },
  layout: {
    "type": "select",
    "default": "none",
    "options": [
      "none",
      "flex",
      "grid"
    ],
    "section": "Layout container"
  },
  layoutDirection: {
    "type": "select",
    "default": "row",
    "options": [
      "row",
      "row-reverse",
      "column",
      "column-reverse"
    ],
    "section": "Layout container"
  },
  layoutWrap: {
    "type": "boolean",
    "default": false,
    "section": "Layout container"
  },
  layoutGapX: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Layout container"
  },
  layoutGapY: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Layout container"
  },
  layoutPadTop: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Layout container"
  },
  layoutPadRight: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Layout container"
  },
  layoutPadBottom: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Layout container"
  },
  layoutPadLeft: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Layout container"
  },
  layoutAlign: {
    "type": "select",
    "default": "start",
    "options": [
      "start",
      "center",
      "end",
      "stretch"
    ],
    "section": "Layout container"
  },
  layoutJustify: {
    "type": "select",
    "default": "start",
    "options": [
      "start",
      "center",
      "end",
      "stretch",
      "space-between",
      "space-around",
      "space-evenly"
    ],
    "section": "Layout container"
  },
  layoutAlignContent: {
    "type": "select",
    "default": "start",
    "options": [
      "start",
      "center",
      "end",
      "stretch",
      "space-between",
      "space-around",
      "space-evenly"
    ],
    "section": "Layout container"
  },
  layoutJustifyItems: {
    "type": "select",
    "default": "start",
    "options": [
      "start",
      "center",
      "end",
      "stretch"
    ],
    "section": "Layout container"
  },
  gridColumns: {
    "type": "text",
    "default": "",
    "maxLength": 2000,
    "section": "Layout container"
  },
  gridRows: {
    "type": "text",
    "default": "",
    "maxLength": 2000,
    "section": "Layout container"
  },
  layoutOwner: {
    "type": "id",
    "default": "",
    "section": "Layout item"
  },
  layoutOrder: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Layout item"
  },
  layoutSelf: {
    "type": "select",
    "default": "auto",
    "options": [
      "auto",
      "start",
      "center",
      "end",
      "stretch"
    ],
    "section": "Layout item"
  },
  layoutJustifySelf: {
    "type": "select",
    "default": "auto",
    "options": [
      "auto",
      "start",
      "center",
      "end",
      "stretch"
    ],
    "section": "Layout item"
  },
  layoutMarginTop: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Layout item"
  },
  layoutMarginRight: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Layout item"
  },
  layoutMarginBottom: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Layout item"
  },
  layoutMarginLeft: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Layout item"
  },
  layoutRow: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 100,
    "section": "Layout item"
  },
  layoutColumn: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 100,
    "section": "Layout item"
  },
  layoutRowSpan: {
    "type": "number",
    "default": 1,
    "min": 1,
    "max": 100,
    "section": "Layout item"
  },
  layoutColumnSpan: {
    "type": "number",
    "default": 1,
    "min": 1,
    "max": 100,
    "section": "Layout item"
  },
  layoutArea: {
    "type": "text",
    "default": "",
    "maxLength": 100,
    "section": "Layout item"
  },
  layoutAbsolute: {
    "type": "boolean",
    "default": false,
    "section": "Layout item"
  },
  layoutX: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Layout item"
  },
  layoutY: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Layout item"
  },
  layoutAngle: {
    "type": "number",
    "default": 0,
    "min": -360,
    "max": 360,
    "section": "Layout item"
  },
  master: {
    "type": "id",
    "default": "",
    "section": "Artboard"
  },
  order: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Artboard"
  },
  clipChildren: {
    "type": "boolean",
    "default": true,
    "section": "Artboard"
  },
  dpi: {
    "type": "number",
    "default": 96,
    "min": 1,
    "max": 2400,
    "section": "Artboard"
  },
  bleed: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000,
    "section": "Artboard"
  },
  shape: {
    "type": "select",
    "default": "rect",
    "options": [
      "rect",
      "rounded",
      "pill",
      "ellipse",
      "circle"
    ],
    "section": "Fill"
  },
  radius: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 10000000,
    "section": "Fill"
  },
  bg: {
    "type": "color",
    "default": "",
    "section": "Fill"
  },
  grad: {
    "type": "text",
    "default": "",
    "maxLength": 2000,
    "section": "Fill"
  },
  opacity: {
    "type": "number",
    "default": 100,
    "min": 0,
    "max": 100,
    "section": "Effects"
  },
  blend: {
    "type": "select",
    "default": "normal",
    "options": [
      "normal",
      "multiply",
      "screen",
      "overlay",
      "darken",
      "lighten",
      "color-dodge",
      "color-burn",
      "hard-light",
      "soft-light",
      "difference",
      "exclusion",
      "hue",
      "saturation",
      "color",
      "luminosity"
    ],
    "section": "Effects"
  },
  blur: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 300,
    "section": "Effects"
  },
  bgBlur: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 300,
    "section": "Effects"
  },
  clip: {
    "type": "id",
    "default": "",
    "section": "Effects"
  },
  shadow: {
    "type": "select",
    "default": "none",
    "options": [
      "none",
      "box",
      "text",
      "content",
      "depth"
    ],
    "section": "Effects"
  },
  shadowColor: {
    "type": "color",
    "default": "#00000055",
    "section": "Effects"
  },
  shadowX: {
    "type": "number",
    "default": 0,
    "min": -300,
    "max": 300,
    "section": "Effects"
  },
  shadowY: {
    "type": "number",
    "default": 0,
    "min": -300,
    "max": 300,
    "section": "Effects"
  },
  shadowBlur: {
    "type": "number",
    "default": 10,
    "min": 0,
    "max": 300,
    "section": "Effects"
  },
  z: {
    "type": "number",
    "default": 0,
    "min": -10000000,
    "max": 10000000,
    "section": "Effects"
  },
  stroke: {
    "type": "color",
    "default": "",
    "section": "Stroke"
  },
  strokeW: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 400,
    "section": "Stroke"
  },
  strokeDash: {
    "type": "select",
    "default": "",
    "options": [
      "",
      "dashed",
      "dotted"
    ],
    "section": "Stroke"
  },
  strokeCap: {
    "type": "select",
    "default": "round",
    "options": [
      "round",
      "butt",
      "square"
    ],
    "section": "Stroke"
  },
  strokeJoin: {
    "type": "select",
    "default": "round",
    "options": [
      "round",
      "miter",
      "bevel"
    ],
    "section": "Stroke"
  },
  strokeDashLen: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 400,
    "section": "Stroke"
  },
  strokeGapLen: {
    "type": "number",
    "default": 0,
    "min": 0,
    "max": 400,
    "section": "Stroke"
  },
  strokeDashArray: {
    "type": "text",
    "default": "",
    "maxLength": 400,
    "section": "Stroke"
  },
  dashFit: {
    "type": "boolean",
    "default": false,
    "section": "Stroke"
  },
  image: {
    "type": "asset",
    "section": "Image"
  },
  fit: {
    "type": "select",
    "default": "contain",
    "options": [
      "contain",
      "cover",
      "fill"
    ],
    "section": "Image"
  },
  imgpos: {
    "type": "select",
    "default": "center",
    "options": [
      "center",
      "left top",
      "center top",
      "right top",
      "left center",
      "center center",
      "right center",
      "left bottom",
      "center bottom",
      "right bottom"
    ],
    "section": "Image"
  },
  crop: {
    "type": "json",
    "section": "Image"
  },
  alt: {
    "type": "text",
    "default": "",
    "maxLength": 2000,
    "section": "Image"
  },
  text: {
    "type": "text",
    "default": "",
    "maxLength": 100000,
    "section": "Text"
  },
  textStyle: {
    "type": "text",
    "default": "",
    "maxLength": 160,
    "section": "Text"
  },
  plainText: {
    "type": "boolean",
    "default": false,
    "section": "Text"
  },
  fg: {
    "type": "color",
    "default": "#11141f",
    "section": "Text"
  },
  fontSize: {
    "type": "number",
    "default": 48,
    "min": 4,
    "max": 10000,
    "section": "Text"
  },
  weight: {
    "type": "select",
    "default": "700",
    "options": [
      "100",
      "200",
      "300",
      "400",
      "500",
      "600",
      "700",
      "800",
      "900"
    ],
    "section": "Text"
  },
  italic: {
    "type": "boolean",
    "default": false,
    "section": "Text"
  },
  font: {
    "type": "text",
    "default": "sans",
    "maxLength": 200,
    "section": "Text"
  },
  align: {
    "type": "select",
    "default": "center",
    "options": [
      "center",
      "left",
      "right",
      "justify"
    ],
    "section": "Text"
  },
  valign: {
    "type": "select",
    "default": "middle",
    "options": [
      "middle",
      "top",
      "bottom"
    ],
    "section": "Text"
  },
  lineHeight: {
    "type": "number",
    "default": 1.12,
    "min": 0.7,
    "max": 3,
    "section": "Text"
  },
  tracking: {
    "type": "number",
    "default": 0,
    "min": -100,
    "max": 400,
    "section": "Text"
  },
  pad: {
    "type": "number",
    "default": 8,
    "min": 0,
    "max": 10000000,
    "section": "Text"
  },
  textInset: {
    "type": "json",
    "section": "Text"
  },
  levels: {
    "type": "text",
    "default": "",
    "maxLength": 4000,
    "section": "Text"
  },
  uppercase: {
    "type": "boolean",
    "default": false,
    "section": "Text"
  },
  wrapText: {
    "type": "boolean",
    "default": true,
    "section": "Text"
  },
  clipText: {
    "type": "boolean",
    "default": true,
    "section": "Text"
  },
  ligatures: {
    "type": "boolean",
    "default": true,
    "section": "Text"
  },
  alternates: {
    "type": "boolean",
    "default": false,
    "section": "Text"
  },
  fitText: {
    "type": "boolean",
    "default": false,
    "section": "Text"
  },
  textDirection: {
    "type": "select",
    "default": "",
    "options": [
      "",
      "ltr",
      "rtl"
    ],
    "section": "Text"
  },
  path: {
    "type": "text",
    "default": "",
    "maxLength": 400000,
    "section": "Path"
  },
  fillRule: {
    "type": "select",
    "default": "nonzero",
    "options": [
      "nonzero",
      "evenodd"
    ],
    "section": "Path"
  },
  gradOnPath: {
    "type": "boolean",
    "default": false,
    "section": "Path"
  },
  imageOnPath: {
    "type": "boolean",
    "default": false,
    "section": "Path"
  },
  headStart: {
    "type": "select",
    "default": "none",
    "options": [
      "none",
      "triangle",
      "open",
      "circle",
      "diamond",
      "bar"
    ],
    "section": "Path"
  },
  headEnd: {
    "type": "select",
    "default": "none",
    "options": [
      "none",
      "triangle",
      "open",
      "circle",
      "diamond",
      "bar"
    ],
    "section": "Path"
  },
  bindStart: {
    "type": "id",
    "default": "",
    "section": "Path"
  },
  bindEnd: {
    "type": "id",
    "default": "",
    "section": "Path"
  },
  route: {
    "type": "select",
    "default": "",
    "options": [
      "",
      "straight",
      "elbow",
      "elbow-v",
      "elbow-h",
      "elbow-src",
      "elbow-tgt",
      "curved",
      "curved-v",
      "curved-h",
      "arc",
      "arc-wide",
      "arc-flip",
      "arc-flip-wide"
    ],
    "section": "Path"
  },
  keepsOrder: {
    "type": "boolean",
    "default": false,
    "section": "Path"
  },
  data: {
    "type": "json",
    "section": "Data"
  },
  dataIds: {
    "type": "json",
    "section": "Data"
  },
  headingRow: {
    "type": "boolean",
    "default": true,
    "section": "Data"
  },
  totalRow: {
    "type": "boolean",
    "default": false,
    "section": "Data"
  },
  banded: {
    "type": "boolean",
    "default": false,
    "section": "Data"
  },
  rowColors: {
    "type": "json",
    "section": "Data"
  },
  chart: {
    "type": "select",
    "default": "column",
    "options": [
      "column",
      "bar",
      "line",
      "area",
      "pie",
      "donut",
      "scatter"
    ],
    "section": "Data"
  },
  stacked: {
    "type": "boolean",
    "default": false,
    "section": "Data"
  },
  stackedPercent: {
    "type": "boolean",
    "default": false,
    "section": "Data"
  },
  colors: {
    "type": "json",
    "section": "Data"
  },
  highlight: {
    "type": "text",
    "default": "",
    "maxLength": 2000,
    "section": "Data"
  },
  dataLabels: {
    "type": "select",
    "default": "auto",
    "options": [
      "auto",
      "on",
      "off"
    ],
    "section": "Data"
  },
  colorByCategory: {
    "type": "boolean",
    "default": false,
    "section": "Data"
  },
  chartTitle: {
    "type": "text",
    "default": "",
    "maxLength": 200,
    "section": "Data"
  },
  legend: {
    "type": "select",
    "default": "auto",
    "options": [
      "auto",
      "none",
      "top",
      "right",
      "bottom"
    ],
    "section": "Data"
  },
  axisMin: {
    "type": "number",
    "default": 0,
    "min": -1e+21,
    "max": 1e+21,
    "section": "Data"
  },
  axisMax: {
    "type": "number",
    "default": 0,
    "min": -1e+21,
    "max": 1e+21,
    "section": "Data"
  },
  valueTitle: {
    "type": "text",
    "default": "",
    "maxLength": 200,
    "section": "Data"
  },
  categoryTitle: {
    "type": "text",
    "default": "",
    "maxLength": 200,
    "section": "Data"
  },
  numberFormat: {
    "type": "text",
    "default": "",
    "maxLength": 100,
    "section": "Data"
  },
  decimal: {
    "type": "select",
    "default": "",
    "options": [
      "",
      ".",
      ","
    ],
    "section": "Data"
  },
  borders: {
    "type": "text",
    "default": "",
    "maxLength": 1000,
    "section": "Data"
  },
  icon: {
    "type": "text",
    "default": "",
    "maxLength": 100,
    "section": "Marks"
  },
  qr: {
    "type": "text",
    "default": "",
    "maxLength": 2000,
    "section": "Marks"
  },
  notes: {
    "type": "text",
    "default": "",
    "maxLength": 100000,
    "section": "Notes"
  },
  role: {
    "type": "text",
    "default": "",
    "maxLength": 1000,
    "section": "Notes"
  },
  archetype: {
    "type": "text",
    "default": "",
    "maxLength": 1000,
    "section": "Notes"
  },
  furniture: {
    "type": "text",
    "default": "",
    "maxLength": 1000,
    "section": "Notes"
  },
  tokenLinks: {
    "type": "text",
    "default": "",
    "maxLength": 10000,
    "section": "Notes"
  },
} as const;

/** The fields that hold another layer's id. */
export const LAYER_REFERENCES = ["frame","group","layoutOwner","master","clip","bindStart","bindEnd","linkOf","matchOf","stackOf","mask"] as const;
