export function Canvas() {
  return <div style={{ height: "100%", background: "var(--surface-canvas)" }} />;
}
