import { ChevronLeft, ChevronRight, Maximize, NotebookText, X } from "lucide-react";
import { useEffect, useState } from "react";
import { Dialog, Modal } from "react-aria-components";
import { IconButton } from "../../../ui";
import { ArtboardView } from "../../artwork/artboard-view";
import { layerName } from "../../commands";
import { clamp } from "../../geometry";
import { storedPageOf, useEditor, useRoom } from "../../room";
import styles from "./presentation.module.css";
import { SlideLinks } from "./slide-links";

const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  Home: -Infinity,
  End: Infinity,
};

/** A click leaves the keys with the slides, so that Space goes on advancing. */
const CONTROL = { placement: "top", preventFocusOnPress: true } as const;

/** The page's artboards as slides, from the selected one on. They stay live while others edit. */
export function Presentation({ onClose }: { onClose(): void }) {
  const room = useRoom();
  const layers = useEditor((state) => state.layers);
  const slides = layers.artboards(storedPageOf(room.state.pageId)).filter((row) => !row.hidden);
  const [shownId, setShownId] = useState(layers.artboardOf(room.state.selection[0] ?? "")?.id);
  const [hasNotes, setHasNotes] = useState(false);
  const index = Math.max(
    0,
    slides.findIndex(({ id }) => id === shownId),
  );
  const [slide, nextId] = [slides[index], slides[index + 1]?.id];
  const go = (by: number) => setShownId(slides[clamp(index + by, 0, slides.length - 1)]?.id);

  useEffect(() => {
    if (nextId) room.fragments.want(layers.withDescendants([nextId]));
  }, [room, layers, nextId]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const step = STEPS[event.key];
      const isPressingButton = event.key === " " && event.target instanceof HTMLButtonElement;
      if (step && !isPressingButton) go(step);
    };
    window.addEventListener("keydown", onKey, { capture: true });
    return () => window.removeEventListener("keydown", onKey, { capture: true });
  });
  useEffect(() => () => void (document.fullscreenElement && document.exitFullscreen()), []);

  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return (
    <Modal isOpen onOpenChange={onClose} className={styles.screen}>
      <Dialog aria-label="Presentation" className={styles.presentation}>
        <div className={styles.slide} onPointerUp={(event) => event.button === 0 && go(1)}>
          {slide && <ArtboardView artboardId={slide.id} />}
          {slide && (
            <SlideLinks slide={slide} layers={layers} onGoTo={(id) => slides.some((each) => each.id === id) && setShownId(id)} />
          )}
        </div>
        {hasNotes && <p className={styles.notes}>{slide?.notes || "This slide has no notes."}</p>}
        <div className={styles.controls}>
          <IconButton icon={ChevronLeft} label="Previous slide" {...CONTROL} onPress={() => go(-1)} />
          <span role="status" title={slide && layerName(slide, layers)}>
            {index + 1} / {slides.length}
          </span>
          <IconButton icon={ChevronRight} label="Next slide" {...CONTROL} onPress={() => go(1)} />
          <IconButton
            icon={NotebookText}
            label="Speaker notes"
            {...CONTROL}
            isSelected={hasNotes}
            onPress={() => setHasNotes(!hasNotes)}
          />
          {document.fullscreenEnabled && (
            <IconButton icon={Maximize} label="Full screen" {...CONTROL} onPress={toggleFullScreen} />
          )}
          <IconButton icon={X} label="Stop presenting" shortcut="Esc" {...CONTROL} onPress={onClose} />
        </div>
      </Dialog>
    </Modal>
  );
}
