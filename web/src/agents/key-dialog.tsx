import { useState } from "react";
import { Button, CopyButton, CopyField, Dialog, DialogActions, Notice, Tab, TabList, TabPanel, Tabs } from "../ui";
import styles from "./agents.module.css";
import { clientSettings } from "./client-settings";

export function KeyDialog({
  label,
  secret,
  endpoint,
  onClose,
}: {
  label: string;
  secret: string;
  endpoint: string;
  onClose: () => void;
}) {
  const clients = clientSettings(endpoint, secret);
  const [clientId, setClientId] = useState(clients[0]?.id);
  return (
    <Dialog title={`Connect ${label}`} size="medium" isDismissable={false} onClose={onClose}>
      <Notice tone="warning">
        This key is shown only once. Whoever has it can act as this agent, so keep it in the client’s private settings.
      </Notice>
      <CopyField label="Connection key" value={secret} />
      <Tabs selectedKey={clientId} onSelectionChange={(key) => setClientId(String(key))}>
        <TabList aria-label="Client">
          {clients.map(({ id, label }) => (
            <Tab key={id} id={id}>
              {label}
            </Tab>
          ))}
        </TabList>
        {clients.map(({ id, place, text }) => (
          <TabPanel key={id} id={id} className={styles.settings}>
            <pre>{text}</pre>
            <p>{place}</p>
          </TabPanel>
        ))}
      </Tabs>
      <DialogActions>
        <Button slot="close">Done</Button>
        <CopyButton variant="primary" autoFocus text={clients.find(({ id }) => id === clientId)?.text ?? ""}>
          Copy settings
        </CopyButton>
      </DialogActions>
    </Dialog>
  );
}
