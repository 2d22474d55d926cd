import {
  Tab as AriaTab,
  TabList as AriaTabList,
  TabPanel as AriaTabPanel,
  Tabs as AriaTabs,
  type TabListProps,
  type TabPanelProps,
  type TabProps,
  type TabsProps,
} from "react-aria-components";
import { cx, type Styled } from "./class-names";
import styles from "./tabs.module.css";

export function Tabs({ className, ...props }: Styled<TabsProps>) {
  return <AriaTabs {...props} className={cx(styles.tabs, className)} />;
}

export function TabList({ className, dense, ...props }: Styled<TabListProps<object>> & { dense?: boolean }) {
  return <AriaTabList {...props} className={cx(styles.list, dense && styles.dense, className)} />;
}

export function Tab({ className, ...props }: Styled<TabProps>) {
  return <AriaTab {...props} className={cx(styles.tab, className)} />;
}

export function TabPanel({ className, ...props }: Styled<TabPanelProps>) {
  return <AriaTabPanel {...props} className={cx(styles.panel, className)} />;
}
