import { type BaseRecord, createRecordType, type RecordId, StoreSchema } from "@tldraw/store";
import { T } from "@tldraw/validate";

export interface LayerRecord extends BaseRecord<"layer", RecordId<LayerRecord>> {}

const texts = ["id", "typeName", "kind", "frame", "text", "fg", "bg", "font"].map((name) => [name, T.string]);
const numbers = ["x", "y", "w", "h", "rot", "opacity", "fontSize"].map((name) => [name, T.number]);
const validator = T.object<LayerRecord>(Object.fromEntries([...texts, ...numbers]));

export const schema = StoreSchema.create<LayerRecord>({
  layer: createRecordType<LayerRecord>("layer", { scope: "document", validator }),
});
