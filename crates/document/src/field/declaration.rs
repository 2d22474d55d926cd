//! The one list of layer fields. Validation, schemas, the TypeScript types and the manual follow it.

use super::{Declaration, FieldType, FieldType::*, Relation::*};
use crate::notation::tracks::MAX_TRACKS;

macro_rules! fields {
    (
        supported { $($section:literal { $($variant:ident $name:literal: $ty:expr, $help:literal;)* })* }
        unsupported { $($other_section:literal { $($other:ident $other_name:literal $(: $relation:expr)?,)* })* }
        internal { $($(#[$internal_doc:meta])* $internal:ident $internal_name:literal,)* }
    ) => {
        /// A key of a layer's row, other than its `id`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Field {
            $($(#[doc = $help] $variant,)*)*
            $($($other,)*)*
            $($(#[$internal_doc])* $internal,)*
        }

        impl Field {
            pub const ALL: &[Field] = &[$($(Field::$variant,)*)* $($(Field::$other,)*)* $(Field::$internal,)*];

            pub fn from_name(name: &str) -> Option<Field> {
                match name {
                    $($($name => Some(Field::$variant),)*)*
                    $($($other_name => Some(Field::$other),)*)*
                    $($internal_name => Some(Field::$internal),)*
                    _ => None,
                }
            }
        }

        pub(super) static DECLARATIONS: &[Declaration] = &[
            $($(Declaration { name: $name, section: $section, ty: $ty, help: $help },)*)*
            $($(Declaration { name: $other_name, section: $other_section, ty: Unsupported([$($relation)?].first().copied()), help: "" },)*)*
            $(Declaration { name: $internal_name, section: "", ty: Internal, help: "" },)*
        ];
    };
}

/// The pixels to the inch of an artboard that does not say, as in CSS.
pub const DEFAULT_DPI: f64 = 96.0;

/// The bound of every position and size.
pub(crate) const MAX_LENGTH: f64 = 1e7;
const OFF: FieldType = Flag { default: false };
const ON: FieldType = Flag { default: true };
const NO_COLOR: FieldType = Color { default: "" };
const SIZINGS: FieldType = Choice(&["fixed", "hug", "fill"]);
const BOUND: FieldType = number(0.0, MAX_LENGTH, 0.0);
const MARGIN: FieldType = number(-MAX_LENGTH, MAX_LENGTH, 0.0);
const ALIGNMENTS: FieldType = Choice(&["start", "center", "end", "stretch"]);
const OWN_ALIGNMENTS: FieldType = Choice(&["auto", "start", "center", "end", "stretch"]);
const DISTRIBUTIONS: FieldType =
    Choice(&["start", "center", "end", "stretch", "space-between", "space-around", "space-evenly"]);
const GRID_LINE: FieldType = number(0.0, MAX_TRACKS as f64, 0.0);
const GRID_SPAN: FieldType = number(1.0, MAX_TRACKS as f64, 1.0);
const AXIS_END: FieldType = number(-1e21, 1e21, 0.0);
const HEADS: FieldType = Choice(&["none", "triangle", "open", "circle", "diamond", "bar"]);

const fn number(min: f64, max: f64, default: f64) -> FieldType {
    Number { min, max, default }
}

const fn text(most: usize) -> FieldType {
    Text { most, default: "" }
}

fields! {
    supported {
        "Identity" {
            Kind "kind": Choice(&["box", "text", "image", "path", "frame", "group", "table", "chart", "audio", "camera", "3d", "web", "webcam"]),
                "A frame is an artboard; a group paints nothing itself. The last five are kept but not drawn";
            Name "name": text(1000), "Label in the layer list";
            Frame "frame": Reference(Parent), "The artboard that holds the layer; empty for the pasteboard";
            Group "group": Reference(Parent), "The group that holds the layer";
            PageId "pageId": Reference(Page), "The page that holds the layer; empty for the first";
            Hidden "hidden": OFF, "Not drawn, with all that it holds";
            Locked "locked": OFF, "Agents cannot change the layer or what it holds";
            Link "link": text(2000), "An http, https or mailto address, or # and an artboard's id";
        }
        "Geometry" {
            X "x": number(-MAX_LENGTH, MAX_LENGTH, 0.0), "Left edge before rotation, always in canvas pixels";
            Y "y": number(-MAX_LENGTH, MAX_LENGTH, 0.0), "Top edge before rotation; y grows downwards";
            W "w": number(1.0, MAX_LENGTH, 1.0), "Width";
            H "h": number(1.0, MAX_LENGTH, 1.0), "Height";
            LayoutW "layoutW": SIZINGS, "With hug w follows the content, with fill the container";
            LayoutH "layoutH": SIZINGS, "The same for h";
            LayoutMinW "layoutMinW": BOUND, "Least w";
            LayoutMaxW "layoutMaxW": BOUND, "Most w; 0 is none";
            LayoutMinH "layoutMinH": BOUND, "Least h";
            LayoutMaxH "layoutMaxH": BOUND, "Most h; 0 is none";
            Rot "rot": number(-180.0, 180.0, 0.0), "Degrees clockwise about the centre; other angles are wrapped";
            FlipH "flipH": OFF, "Mirrors left to right";
            FlipV "flipV": OFF, "Mirrors top to bottom";
            FlipText "flipText": ON, "Flips mirror the text too";
        }
        "Layout container" {
            Layout "layout": Choice(&["none", "flex", "grid"]), "How a box or an artboard places its items, as in CSS";
            LayoutDirection "layoutDirection": Choice(&["row", "row-reverse", "column", "column-reverse"]), "The way that a flex layout runs";
            LayoutWrap "layoutWrap": OFF, "Items that do not fit start a new line";
            LayoutGapX "layoutGapX": BOUND, "Space between items, across";
            LayoutGapY "layoutGapY": BOUND, "Space between items, down";
            LayoutPadTop "layoutPadTop": BOUND, "Space inside the top edge";
            LayoutPadRight "layoutPadRight": BOUND, "Space inside the right edge";
            LayoutPadBottom "layoutPadBottom": BOUND, "Space inside the bottom edge";
            LayoutPadLeft "layoutPadLeft": BOUND, "Space inside the left edge";
            LayoutAlign "layoutAlign": ALIGNMENTS, "Where items sit across a flex layout's direction, or down their grid cells";
            LayoutJustify "layoutJustify": DISTRIBUTIONS, "Where items sit along a flex layout's direction, or a grid's columns in it";
            LayoutAlignContent "layoutAlignContent": DISTRIBUTIONS, "Where wrapped lines, or a grid's rows, sit";
            LayoutJustifyItems "layoutJustifyItems": ALIGNMENTS, "Where items sit across their grid cells";
            GridColumns "gridColumns": text(2000), "Tracks, such as 120px 1fr 25% auto; also repeat() and minmax()";
            GridRows "gridRows": text(2000), "Tracks for the rows; further rows are auto. In a table, least heights";
        }
        "Layout item" {
            LayoutOwner "layoutOwner": Reference(Parent), "The container that places the layer";
            LayoutOrder "layoutOrder": MARGIN, "Its place in the flow; ties go by paint order";
            LayoutSelf "layoutSelf": OWN_ALIGNMENTS, "Its own layoutAlign";
            LayoutJustifySelf "layoutJustifySelf": OWN_ALIGNMENTS, "Its own layoutJustifyItems";
            LayoutMarginTop "layoutMarginTop": MARGIN, "Space above it";
            LayoutMarginRight "layoutMarginRight": MARGIN, "Space to its right";
            LayoutMarginBottom "layoutMarginBottom": MARGIN, "Space below it";
            LayoutMarginLeft "layoutMarginLeft": MARGIN, "Space to its left";
            LayoutRow "layoutRow": GRID_LINE, "Its grid row, from 1; 0 is the next free one";
            LayoutColumn "layoutColumn": GRID_LINE, "Its grid column, from 1; 0 is the next free one";
            LayoutRowSpan "layoutRowSpan": GRID_SPAN, "How many rows it covers";
            LayoutColumnSpan "layoutColumnSpan": GRID_SPAN, "How many columns it covers";
            LayoutArea "layoutArea": text(100), "Those four as in CSS, such as 1 / 2 / span 2 / 4";
            LayoutAbsolute "layoutAbsolute": OFF, "Takes it out of the flow";
            LayoutX "layoutX": MARGIN, "Out of the flow: its left edge, from the container's";
            LayoutY "layoutY": MARGIN, "Out of the flow: its top edge, from the container's";
            LayoutAngle "layoutAngle": number(-360.0, 360.0, 0.0), "Its rotation within the container";
        }
        "Artboard" {
            Master "master": Reference(Master), "The artboard with role master that is drawn beneath this one";
            Order "order": number(-MAX_LENGTH, MAX_LENGTH, 0.0), "Position among artboards; ties go by x";
            ClipChildren "clipChildren": ON, "Cuts off what reaches past the artboard";
            Dpi "dpi": number(1.0, 2400.0, DEFAULT_DPI), "Pixels to the inch in print";
            Bleed "bleed": number(0.0, 10_000.0, 0.0), "Pixels printed outside each edge";
        }
        "Fill" {
            Shape "shape": Choice(&["rect", "rounded", "pill", "ellipse", "circle"]), "Outline that is filled and that clips the content";
            Radius "radius": number(0.0, MAX_LENGTH, 0.0), "Corner radius; needs shape rounded";
            Bg "bg": NO_COLOR, "Fill colour; an artboard without one is white";
            Grad "grad": text(2000), "Gradient over the fill: lin, rad or con, an angle, then stops, as in lin_90_ff8800-0_202040-100";
        }
        "Effects" {
            Opacity "opacity": number(0.0, 100.0, 100.0), "Percent, for the whole layer";
            Blend "blend": Choice(&[
                "normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
                "hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity",
            ]), "How the layer mixes with what is behind it";
            Blur "blur": number(0.0, 300.0, 0.0), "Gaussian blur of the layer";
            BgBlur "bgBlur": number(0.0, 300.0, 0.0), "Gaussian blur of what is behind the layer";
            Clip "clip": Reference(Dependency), "Masks the layer to that layer's rectangle or ellipse";
            Shadow "shadow": Choice(&["none", "box", "text", "content", "depth"]), "What casts the shadow: the outline, the glyphs, all paint, or the height z";
            ShadowColor "shadowColor": Color { default: "#00000055" }, "Shadow colour";
            ShadowX "shadowX": number(-300.0, 300.0, 0.0), "Shadow offset to the right";
            ShadowY "shadowY": number(-300.0, 300.0, 0.0), "Shadow offset downwards";
            ShadowBlur "shadowBlur": number(0.0, 300.0, 10.0), "Shadow blur radius, as in CSS";
            Z "z": number(-MAX_LENGTH, MAX_LENGTH, 0.0), "Height for a depth shadow; does not affect stacking";
        }
        "Stroke" {
            Stroke "stroke": NO_COLOR, "Stroke colour; needs strokeW";
            StrokeW "strokeW": number(0.0, 400.0, 0.0), "Stroke width: centred on a path, inside other shapes";
            StrokeDash "strokeDash": Choice(&["", "dashed", "dotted"]), "Dash pattern";
            StrokeCap "strokeCap": Choice(&["round", "butt", "square"]), "Ends of an open path";
            StrokeJoin "strokeJoin": Choice(&["round", "miter", "bevel"]), "Corners of a path";
            StrokeDashLen "strokeDashLen": number(0.0, 400.0, 0.0), "Dash length for dashed";
            StrokeGapLen "strokeGapLen": number(0.0, 400.0, 0.0), "Gap length for dashed";
            StrokeDashArray "strokeDashArray": text(400), "Up to 16 dash and gap lengths, separated by spaces";
            DashFit "dashFit": OFF, "Stretches dashes to meet the corners";
        }
        "Image" {
            Image "image": Image, "A data URI, an asset id or a stored image object";
            Fit "fit": Choice(&["contain", "cover", "fill"]), "How the image fills the layer";
            Imgpos "imgpos": Choice(&[
                "center", "left top", "center top", "right top", "left center", "center center", "right center",
                "left bottom", "center bottom", "right bottom",
            ]), "Where the image sits when its proportions differ";
            Crop "crop": Structured("{ x: number; y: number; w: number; h: number }"), "The part to show: {x,y,w,h} in fractions";
            Alt "alt": text(2000), "Description for screen readers";
        }
        "Text" {
            Text "text": text(100_000), "Words, with markup such as **bold**, lists and {#c00 u|runs}";
            TextStyle "textStyle": text(160), "The linked style, which gives the fields that the layer does not set";
            PlainText "plainText": OFF, "Turns markup off";
            Fg "fg": Color { default: "#11141f" }, "Text colour";
            FontSize "fontSize": number(4.0, 10_000.0, 48.0), "Size in pixels";
            Weight "weight": Choice(&["700", "100", "200", "300", "400", "500", "600", "800", "900"]), "Font weight";
            Italic "italic": OFF, "Slants all of the text";
            Font "font": Text { most: 200, default: "sans" }, "sans, display, mono, or a family name";
            Align "align": Choice(&["center", "left", "right", "justify"]), "Horizontal alignment";
            Valign "valign": Choice(&["middle", "top", "bottom"]), "Vertical alignment";
            LineHeight "lineHeight": number(0.7, 3.0, 1.12), "Multiple of the size";
            Tracking "tracking": number(-100.0, 400.0, 0.0), "Letter spacing in pixels";
            Pad "pad": number(0.0, MAX_LENGTH, 8.0), "Inset of the text on all sides";
            TextInset "textInset": Structured("[number, number, number, number]"), "Added to pad: top, right, bottom and left";
            Levels "levels": text(4000), "Paragraph attributes: a line for plain paragraphs, then one for each list level";
            Uppercase "uppercase": OFF, "Draws the words in capitals";
            WrapText "wrapText": ON, "Starts a new line at the layer's edge";
            ClipText "clipText": ON, "Cuts off text that reaches past the layer's shape";
            Ligatures "ligatures": ON, "Standard ligatures";
            Alternates "alternates": OFF, "Stylistic alternates";
            FitText "fitText": OFF, "Shrinks the text until it fits";
            TextDirection "textDirection": Choice(&["", "ltr", "rtl"]), "Base direction; empty follows the text";
        }
        "Path" {
            Path "path": text(400_000), "Contours in fractions of w and h; write it with $points or $d";
            FillRule "fillRule": Choice(&["nonzero", "evenodd"]), "Which parts of a crossing path are filled";
            GradOnPath "gradOnPath": OFF, "Fills the path with grad, which it otherwise ignores";
            ImageOnPath "imageOnPath": OFF, "The path cuts the image, and is the outline of a layer of any kind";
            HeadStart "headStart": HEADS, "Arrowhead at the start";
            HeadEnd "headEnd": HEADS, "Arrowhead at the end";
            BindStart "bindStart": Reference(Dependency), "The layer where a connector starts";
            BindEnd "bindEnd": Reference(Dependency), "The layer where a connector ends";
            Route "route": Choice(&[
                "", "straight", "elbow", "elbow-v", "elbow-h", "elbow-src", "elbow-tgt", "curved", "curved-v", "curved-h",
                "arc", "arc-wide", "arc-flip", "arc-flip-wide",
            ]), "The course of a connector";
            KeepsOrder "keepsOrder": OFF, "A connector is not put below its siblings";
        }
        "Data" {
            Data "data": Structured("Array<Array<Cell>>"), "Rows, or CSV. A cell may be {value,rowSpan,columnSpan,bg,fg,weight,align,…}";
            DataIds "dataIds": Structured("{ rows: Array<string>; columns: Array<string> }"), "The permanent ids of those rows and columns; derived for you";
            HeadingRow "headingRow": ON, "The first row names the columns";
            TotalRow "totalRow": OFF, "Stresses a table's last row";
            Banded "banded": OFF, "Shades every other row";
            RowColors "rowColors": Structured("Array<string>"), "The fill of a table's rows, and that of its bands";
            Chart "chart": Choice(&["column", "bar", "line", "area", "pie", "donut", "scatter"]), "The kind of chart";
            Stacked "stacked": OFF, "Stacks the series";
            StackedPercent "stackedPercent": OFF, "Stacks the series to 100%";
            Colors "colors": Structured("Array<string>"), "One for each series or slice; a table's heading fill";
            Highlight "highlight": text(2000), "A category or series to stress";
            DataLabels "dataLabels": Choice(&["auto", "on", "off"]), "Values at the marks";
            ColorByCategory "colorByCategory": OFF, "With one series of bars, colors has one for each category";
            ChartTitle "chartTitle": text(200), "Title above the chart";
            Legend "legend": Choice(&["auto", "none", "top", "right", "bottom"]), "Where the series are named";
            AxisMin "axisMin": AXIS_END, "Start of the value axis";
            AxisMax "axisMax": AXIS_END, "End of the value axis";
            ValueTitle "valueTitle": text(200), "Title of the value axis";
            CategoryTitle "categoryTitle": text(200), "Title of the other axis";
            NumberFormat "numberFormat": text(100), "Such as $#,##0.0 or 0%";
            Decimal "decimal": Choice(&["", ".", ","]), "The cells' decimal mark";
            Borders "borders": text(1000), "A table's lines, such as 2 #ccc, or top;right;bottom;left;rows;columns";
        }
        "Marks" {
            Icon "icon": text(100), "A Lucide icon's name, drawn in fg";
            Qr "qr": text(2000), "Text to draw as a QR code, in fg on bg";
        }
        "Notes" {
            Notes "notes": text(100_000), "Speaker notes";
            Role "role": text(1000), "What the layer is for. A slide's layer fills its master's placeholder of that role";
            Archetype "archetype": text(1000), "The slide layout that the layer came from";
            Furniture "furniture": text(1000), "The recurring element that the layer stands for";
            TokenLinks "tokenLinks": text(10_000), "Which colours follow a token, as JSON; derived for you";
        }
    }
    unsupported {
        "Motion" {
            Start "start", Dur "dur", ClipIn "clipIn", Speed "speed", Lane "lane", Enter "enter",
            Exit "exit", EnterMs "enterMs", ExitMs "exitMs", EnterEase "enterEase",
            ExitEase "exitEase", Kf "kf", Split "split", Stagger "stagger", SplitOrder "splitOrder",
            Hold "hold", HoldRate "holdRate", Ignored "ignored", LinkOf "linkOf": Kept,
            AnimationId "animationId", AnimationEdits "animationEdits",
        }
        "Audio" {
            Mute "mute", Gain "gain", Pan "pan", Duck "duck", Pitch "pitch", Varispeed "varispeed",
            Fx "fx", PresentAudio "presentAudio",
        }
        "3D" {
            Rx "rx", Ry "ry", Scene "scene",
        }
        "Slide playback" {
            Build "build", State "state", MatchOf "matchOf": Kept, StackOf "stackOf": Kept,
            SlideTransition "slideTransition",
        }
        "Web" {
            Web "web", WebView "webView", WebLoad "webLoad", WebCss "webCss",
            WebHideCookies "webHideCookies", Interact "interact", InteractOpts "interactOpts",
        }
        "Rich content" {
            Cls "cls", Mask "mask": Kept, TextStory "textStory", TextFrame "textFrame",
            TextWrap "textWrap", PathPaint "pathPaint", VectorSource "vectorSource",
        }
    }
    internal {
        /// A layer's shift. The module `position` explains it.
        MovedX "movedX", MovedY "movedY", OffsetX "offsetX", OffsetY "offsetY",
        /// What the layer has from its style and its placeholder. The module `resolve::inherited` explains it.
        Inherited "inherited",
        /// The design system's slot that `fg` is taken from, where that can be read.
        ColorSlot "colorSlot",
        /// The colour behind a table or a chart, if it chooses its own colours.
        Backdrop "backdrop",
        /// The text with its fields filled in.
        ShownText "shownText",
    }
}
