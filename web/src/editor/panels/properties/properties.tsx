import { MousePointerClick } from "lucide-react";
import { Button, EmptyState } from "../../../ui";
import { focusCanvas } from "../../actions/focus";
import { type OpenText, useOpenText } from "../../canvas/typing/open-text";
import { KEEPS_TYPING } from "../../canvas/typing/use-focus";
import { ARTBOARD_PRESETS, addArtboard, describe, hasWords, presetSize, shapesIn, toggleLocked } from "../../commands";
import { FigureSections } from "../../data/lazy";
import { hasCells, isArtboard, isConnector, lockOn, useEditor, useRoom } from "../../room";
import { ColorControl } from "../controls/color-control";
import { CommitField } from "../controls/commit-field";
import { Section } from "../controls/section";
import { ConnectorSection } from "./connector-section";
import { ContainerSection } from "./container-section";
import { FillSection } from "./fill-section";
import { ItemSection } from "./item-section";
import { LayoutSection } from "./layout-section";
import { LinkSection, WordsLinkSection } from "./link-section";
import { AltSection, AppearanceSection, EffectSections, PictureSection, StrokeSection } from "./look-sections";
import { MasterSection } from "./master-section";
import { PrintSection } from "./print-section";
import styles from "./properties.module.css";
import { Subject } from "./subject";
import { TextSection } from "./text-section";

export function Properties() {
  const selection = useEditor((state) => state.selection);
  const isAddingArtboard = useEditor((state) => state.tool === "artboard");
  const isTyping = useEditor((state) => state.typing !== null);
  const open = useOpenText();
  // A new panel for each selection, so that what was half typed for one layer never lands on another.
  const panel = () => {
    if (open?.typing.fresh) return <NewTextProperties open={open} />;
    if (selection.length === 0 || isAddingArtboard) return <PageProperties />;
    return <LayerProperties key={selection.join()} selection={selection} open={open} />;
  };
  return <div {...(isTyping && KEEPS_TYPING)}>{panel()}</div>;
}

function NewTextProperties({ open }: { open: OpenText }) {
  const stored = useEditor((state) => state.layers.get(open.typing.id));
  return (
    <>
      <TextSection subject={new Subject(open.room, [{ ...open.store.getState().row, ...stored }], false)} />
      <WordsLinkSection open={open} />
    </>
  );
}

function LayerProperties({ selection, open }: { selection: readonly string[]; open?: OpenText }) {
  const room = useRoom();
  const layers = useEditor((state) => state.layers);
  const canEdit = useEditor((state) => state.canEditLayers);
  const ids = layers.outermost(selection);
  const lockedIds = [...new Set(ids.flatMap((id) => lockOn(layers, id) ?? []))];
  const isReadOnly = !canEdit || lockedIds.length > 0;
  const shapes = new Subject(room, shapesIn(layers, ids), isReadOnly);
  const texts = shapes.only((row) => open || hasWords(row));
  const pictures = shapes.only((row) => row.image || row.kind === "image");
  const figures = shapes.only((row) => hasCells(row) || row.icon || row.qr);
  const described = shapes.only((row) => row.image || row.kind === "chart" || row.icon || row.qr || row.alt);
  const fillable = shapes.only((row) => !isConnector(row));
  const connectors = shapes.only(isConnector);
  const selected = new Subject(room, layers.rows(ids), isReadOnly);
  const slide = ids.length === 1 ? shapes.only(isArtboard) : undefined;
  return (
    <>
      {canEdit && lockedIds.length > 0 && (
        <Section
          title="Locked"
          actions={
            <Button dense onPress={() => toggleLocked(room, lockedIds)}>
              Unlock {describe(layers, lockedIds)}
            </Button>
          }
        />
      )}
      {!open && <MasterSection subject={selected} />}
      {fillable && <LayoutSection subject={selected} />}
      {connectors && <ConnectorSection subject={connectors} />}
      {!open && <ItemSection subject={selected} />}
      {!open && <ContainerSection subject={selected} />}
      {selected.rows.every(isArtboard) && <PrintSection subject={selected} />}
      {figures && <FigureSections subject={figures} />}
      {texts && <TextSection subject={texts} />}
      {open && <WordsLinkSection open={open} />}
      {pictures && <PictureSection subject={pictures} />}
      {fillable && <FillSection subject={fillable} />}
      <StrokeSection subject={shapes} />
      <AppearanceSection subject={shapes} />
      <EffectSections subject={shapes} />
      {described && <AltSection subject={described} />}
      {!open && <LinkSection subject={selected} />}
      {slide && (
        <Section title="Speaker notes">
          <CommitField
            label="Speaker notes"
            rows={4}
            isReadOnly={isReadOnly}
            value={slide.value("notes") ?? ""}
            onCommit={(notes) => slide.set("notes", { notes })}
          />
        </Section>
      )}
    </>
  );
}

function PageProperties() {
  const room = useRoom();
  const canEdit = useEditor((state) => state.canEditLayers);
  const hasPaper = useEditor(({ layers, pageId }) => layers.artboards(pageId).length === 0 && layers.roots(pageId).length > 0);
  const background = useEditor(({ inputs }) =>
    typeof inputs.background === "string" ? inputs.background : "{color.semantic.surface}",
  );
  if (!canEdit) {
    return (
      <EmptyState dense icon={MousePointerClick} title="Nothing selected">
        Select a layer to see its size, colours and type.
      </EmptyState>
    );
  }
  return (
    <>
      {hasPaper && (
        <Section title="Page">
          <ColorControl
            label="Background"
            value={background}
            onChange={(color) => room.edit("Change the background", { inputValues: { background: color } })}
          />
        </Section>
      )}
      <Section title="Add an artboard">
        <div className={styles.presets}>
          {ARTBOARD_PRESETS.map(({ name, w, h, dpi }) => (
            <Button
              key={name}
              dense
              variant="ghost"
              onPress={() => {
                addArtboard(room, { w, h, dpi });
                focusCanvas();
              }}
            >
              <i>
                <i style={{ width: (16 * w) / Math.max(w, h), height: (16 * h) / Math.max(w, h) }} />
              </i>
              <span>{name}</span>
              <small>{presetSize({ w, h, dpi })}</small>
            </Button>
          ))}
        </div>
      </Section>
    </>
  );
}
