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
  export: {"type":"object","description":"{\"format\":\"pptx\"} offers the person a file and gives its url, if that is a capability. Also png jpeg svg pdf easel json. Takes artboardIds pageId scale separate bleed cropMarks slideSize."},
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
