import { CloudOff, Frame, History, LayoutTemplate, Lock } from "lucide-react";
import { Avatar, Button, count, EmptyState, LinkButton } from "../../ui";
import { focusCanvas } from "../actions/focus";
import { addArtboard, leaveMasters } from "../commands";
import { ReviewBar } from "../proposals/review-bar";
import { isMastersPage, useEditor, useRoom } from "../room";
import { UnsavedStrips } from "../unsaved/strips";
import { restore } from "./history/going-back";
import { revisionTitle, useVersionName } from "./history/versions";
import { AddMastersButton } from "./slides/add-masters";
import { Strip } from "./strip";
import styles from "./workbench.module.css";

/** The lines over the canvas: on the connection, on work that is not saved, and on what is being shown. */
export function Banner() {
  const followed = useEditor((state) => state.members.find(({ id }) => id === state.following));
  return (
    <>
      {followed && <div className={styles.followFrame} style={{ color: followed.color }} />}
      <div className={styles.banners}>
        <ConnectionStrip />
        <UnsavedStrips />
        <ViewStrip />
        <MastersStrip />
      </div>
    </>
  );
}

function ConnectionStrip() {
  const status = useEditor((state) => state.status);
  const waiting = useEditor((state) => state.waitingCount + state.waitingPictures.length);
  if (status === "ended") {
    return (
      <Strip tone="warning">
        <Lock aria-hidden />
        <span>You no longer have access to this document.</span>
        <LinkButton dense href="/">
          Go to your documents
        </LinkButton>
      </Strip>
    );
  }
  if (status !== "offline") return null;
  return (
    <Strip tone="warning">
      <CloudOff aria-hidden />
      <span>Connection lost. Reconnecting…{waiting > 0 && ` ${count(waiting, "change")} will be sent then.`}</span>
    </Strip>
  );
}

function PastStrip({ revision }: { revision: number }) {
  const room = useRoom();
  const isWriter = useEditor((state) => state.you?.role === "writer");
  const name = useVersionName(revision);
  return (
    <Strip>
      <History aria-hidden />
      <span>Viewing {revisionTitle(revision, name)}</span>
      <Button dense onPress={() => room.previewRevision(null)}>
        Back to now
      </Button>
      {isWriter && (
        <Button dense variant="primary" onPress={() => restore(room, revision, name)}>
          Restore this {name ? "version" : "revision"}
        </Button>
      )}
    </Strip>
  );
}

function ViewStrip() {
  const room = useRoom();
  const previewRevision = useEditor((state) => state.previewRevision);
  const isReviewing = useEditor((state) => state.review !== null);
  const followed = useEditor((state) => state.members.find(({ id }) => id === state.following));

  if (previewRevision !== null) return <PastStrip revision={previewRevision} />;
  if (isReviewing) return <ReviewBar />;
  if (!followed) return null;
  return (
    <Strip>
      <Avatar name={followed.name} color={followed.color} agent={Boolean(followed.agent)} size={20} />
      <span>Following {followed.agent?.label ?? followed.name}</span>
      <Button dense onPress={() => room.follow(null)}>
        Stop following
      </Button>
    </Strip>
  );
}

function MastersStrip() {
  const room = useRoom();
  const isShown = useEditor((state) => isMastersPage(state.pageId));
  const leave = () => {
    leaveMasters(room);
    focusCanvas();
  };
  if (!isShown) return null;
  return (
    <Strip>
      <LayoutTemplate aria-hidden />
      <span>A change to a master shows on all its slides.</span>
      <Button dense variant="primary" onPress={leave}>
        Back to the slides
      </Button>
    </Strip>
  );
}

function NoMasters({ canEdit, onAdd }: { canEdit: boolean; onAdd(): void }) {
  const buttons = (
    <div className={styles.buttons}>
      <AddMastersButton />
      <Button onPress={onAdd}>New master</Button>
    </div>
  );
  return (
    <div className={styles.blank}>
      <EmptyState icon={LayoutTemplate} title="No masters yet" action={canEdit && buttons}>
        A master holds what its slides share: a fill, a logo, and the places of their titles and pictures.
      </EmptyState>
    </div>
  );
}

export function BlankPage() {
  const room = useRoom();
  const canEdit = useEditor((state) => state.canEditLayers);
  const isBlank = useEditor(
    ({ layers, pageId, tool, typing }) => tool === "select" && !typing && layers.roots(pageId).length === 0,
  );
  const isMasters = useEditor((state) => isMastersPage(state.pageId));
  if (!isBlank) return null;
  const start = () => {
    addArtboard(room);
    focusCanvas();
  };
  if (isMasters) return <NoMasters canEdit={canEdit} onAdd={start} />;
  const buttons = (
    <div className={styles.buttons}>
      <Button variant="primary" onPress={start}>
        Add a slide
      </Button>
      <Button onPress={() => room.setView({ modal: "share" })}>Invite an agent</Button>
    </div>
  );
  return (
    <div className={styles.blank}>
      <EmptyState icon={Frame} title="This page is empty" action={canEdit && buttons}>
        {canEdit && "Start with an artboard, drop in a picture, or ask an agent for a first draft."}
      </EmptyState>
    </div>
  );
}
