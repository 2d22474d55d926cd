// Generated from crates/live/src/protocol. Do not edit.

export const QUERY_ARGUMENTS = {
  artboardId: {"type":"string","description":"Only this artboard and the layers in it."},
  check: {"type":"boolean","description":"Gives all `warnings` about the layers, house rules too, instead of rows."},
  fields: {"type":"array","items":{"type":"string"},"description":"Only these fields, plus id.","maxItems":100},
  icons: {"type":"string","description":"Words: gives names for the field `icon` instead of layers.","maxLength":256},
  ids: {"type":"array","items":{"type":"string"},"description":"Only these layers.","maxItems":100},
  kind: {"type":"string","description":"frame, text, box, image, path, group, table or chart."},
  limit: {"type":"integer","description":"Best left out: a page is then under 20 KB. 500 rows can be 90 KB or more, and clients cut the middle out of that.","maximum":500,"minimum":1},
  offset: {"type":"integer","minimum":0},
  query: {"type":"string","description":"Part of an id, name or text, in any case.","maxLength":256},
  selection: {"type":"boolean","description":"Only what the person has selected."},
  since: {"type":"string","description":"A revision: only rows changed after it, plus `removedIds`."},
  tokens: {"type":"string","description":"Words: gives the brand's colour and font tokens instead.","maxLength":256},
  documentId: {"type":"string","description":"Refuse if this is not the open document."},
} as const;

export const READ_ARGUMENTS = {
  artboardId: {"type":"string","description":"Only this artboard and the layers in it."},
  fields: {"type":"array","items":{"type":"string"},"description":"Only these fields, plus id.","maxItems":100},
  ids: {"type":"array","items":{"type":"string"},"description":"Only these layers.","maxItems":100},
  limit: {"type":"integer","description":"Best left out: a page is then under 20 KB. 500 rows can be 90 KB or more, and clients cut the middle out of that.","maximum":500,"minimum":1},
  offset: {"type":"integer","minimum":0},
  selection: {"type":"boolean","description":"Only what the person has selected."},
  since: {"type":"string","description":"A revision: only rows changed after it, plus `removedIds`."},
  export: {"type":"object","properties":{"artboardId":{"type":"string","description":"Only this artboard."},"artboardIds":{"type":"array","items":{"type":"string"},"description":"Only these, in this order. Several make the pages of a PDF, the slides of a pptx, or a ZIP of pictures."},"bleed":{"type":"boolean","description":"Whether to draw each artboard's bleed. By default only a PDF does."},"cropMarks":{"type":"boolean","description":"Draws marks outside the corners that show where to cut."},"format":{"type":"string","enum":["png","jpeg","svg","pdf","pptx","easel","json"],"description":"By default, png. pptx is PowerPoint, with all editable. easel and json hold the document and its pictures, to import again."},"omitOtherSizes":{"type":"boolean","description":"With slideSize: leaves those other artboards out."},"pageId":{"type":"string","description":"Only this page of a document that has several."},"scale":{"type":"number","description":"Pixels for each of the document's, from 0.01 to 16. By default, 1."},"separate":{"type":"boolean","description":"A ZIP with a picture for each artboard of the page, or of every page."},"slideSize":{"type":"string","description":"For pptx, whose slides have one size: such as 1920x1080. By default, the commonest. Other artboards are scaled to fit."}},"additionalProperties":false,"description":"Hands the document over as a file, in place of reading rows: the person is offered the download, and `export.url` opens for anyone who is signed in and may read it. You get no bytes. Only if `capabilities` lists it."},
  documentId: {"type":"string","description":"Refuse if this is not the open document."},
} as const;

export const APPLY_ARGUMENTS = {
  ifRevision: {"type":"string","description":"The `revision` of your last read or receipt. If it is stale, the refusal says what changed."},
  inputValues: {"type":"object","description":"Input id to value. Not in Design.","maxProperties":500},
  label: {"type":"string","description":"What the edit does, for the history. Up to 80 characters."},
  layerOperations: {"type":"array","items":{"type":"object"},"maxItems":500},
  layerPatches: {"type":"array","items":{"type":"object"},"maxItems":500},
  onConflict: {"type":"string","enum":["refuse","merge"],"description":"`merge` admits a stale ifRevision unless what you touch has changed. Use it where `capabilities` lists it."},
  replies: {"type":"array","items":{"type":"object"},"description":"Answers to people's comments, which come as `feedback` in any result. May be sent alone.","maxItems":50},
  transactionId: {"type":"string","description":"New for each edit. After a lost reply, repeat the same call: it is applied only once.","maxLength":128},
  documentId: {"type":"string","description":"Refuse if this is not the open document."},
} as const;
