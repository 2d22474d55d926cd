import { type ReactNode, useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "../../ui";
import { ShortcutSheet } from "../actions/shortcut-sheet";
import { useShortcuts } from "../actions/use-shortcuts";
import { placePicture } from "../commands";
import { CommentsPanel } from "../comments/comments-panel";
import { ThreadCard } from "../comments/thread-card";
import { Find } from "../find/find-panel";
import { ReviewPanel } from "../proposals/review-panel";
import { useEditor, useRoom } from "../room";
import { useLinkedArtboard } from "../use-linked-artboard";
import { AssetPicker } from "./assets/asset-picker";
import { Banner, BlankPage } from "./banner";
import { Checks, useWarningCount } from "./checks";
import { ExportDialog } from "./export/export-dialog";
import { History } from "./history/history";
import { Layers } from "./layers/layers";
import { Presentation } from "./present/presentation";
import { Properties } from "./properties/properties";
import { SlideStrip } from "./slides/slide-strip";
import { ToolForm } from "./tool-form/tool-form";
import { Toolbar } from "./toolbar";
import { ShareDialog } from "./top-bar/share-dialog";
import { TopBar } from "./top-bar/top-bar";
import { pictureDropProps, useFileDrop } from "./use-file-drop";
import styles from "./workbench.module.css";

const MODALS = { shortcuts: ShortcutSheet, share: ShareDialog, export: ExportDialog, present: Presentation };

/** The top bar and the side panels, around the canvas. */
export function Workbench({ children }: { children: ReactNode }) {
  const room = useRoom();
  const modal = useEditor((state) => state.modal);
  const hasPanels = useEditor((state) => !state.arePanelsHidden);
  const isDesign = useEditor((state) => state.toolId === "design");
  const Modal = modal && MODALS[modal];
  useShortcuts(room);
  useFileDrop(room);
  useLinkedArtboard(room);
  return (
    <div className={styles.workbench}>
      <TopBar />
      {hasPanels && isDesign && <LeftPanel />}
      <main data-region className={styles.stage} {...pictureDropProps(room)}>
        {children}
        <BlankPage />
        <Banner />
        <Find />
        {isDesign && <Toolbar />}
        <ThreadCard />
      </main>
      {hasPanels && isDesign && <SlideStrip />}
      {hasPanels && <RightPanel isDesign={isDesign} />}
      {Modal && <Modal onClose={() => room.setView({ modal: null })} />}
    </div>
  );
}

function LeftPanel() {
  const room = useRoom();
  const [tab, setTab] = useState<string | number>("layers");
  const isRenaming = useEditor((state) => state.renamingId !== null);
  return (
    <aside data-region aria-label="Layers and pictures" className={styles.left}>
      <Tabs selectedKey={isRenaming ? "layers" : tab} onSelectionChange={setTab} className={styles.tabs}>
        <TabList dense aria-label="Layers and pictures" className={styles.tabList}>
          <Tab id="layers">Layers</Tab>
          <Tab id="pictures">Pictures</Tab>
        </TabList>
        <TabPanel id="layers" className={styles.scroller}>
          <Layers />
        </TabPanel>
        <TabPanel id="pictures" className={styles.scroller}>
          <AssetPicker action="Place" onPick={(picture) => placePicture(room, picture)} />
        </TabPanel>
      </Tabs>
    </aside>
  );
}

function RightPanel({ isDesign }: { isDesign: boolean }) {
  const [tab, setTab] = useState<string | number>("design");
  const warningCount = useWarningCount();
  const Task = useEditor(({ tool, review }) => (tool === "comment" ? CommentsPanel : review && ReviewPanel));
  return (
    <aside data-region aria-label="Details" className={styles.right} data-wide={!isDesign || undefined}>
      {Task ? (
        <Task />
      ) : (
        <Tabs selectedKey={tab} onSelectionChange={setTab} className={styles.tabs}>
          <TabList dense aria-label="Details" className={styles.tabList}>
            <Tab id="design">{isDesign ? "Design" : "Inputs"}</Tab>
            <Tab id="checks">
              Checks{warningCount > 0 && <span className={styles.count}>{warningCount > 99 ? "99+" : warningCount}</span>}
            </Tab>
            <Tab id="history">History</Tab>
          </TabList>
          <TabPanel id="design" className={styles.scroller}>
            {isDesign ? <Properties /> : <ToolForm />}
          </TabPanel>
          <TabPanel id="checks" className={styles.scroller}>
            <Checks />
          </TabPanel>
          <TabPanel id="history" className={styles.scroller}>
            <History />
          </TabPanel>
        </Tabs>
      )}
    </aside>
  );
}
