export interface PairingCode {
  port: number;
  secret: string;
}

/** Reads a code such as `52817-K7QF-9XMB`, in any case and spacing, and with letters typed for the digits that they look like. */
export function readCode(typed: string): PairingCode | undefined {
  const plain = typed
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  const [, digits, secret] = /^(\d{4,5})([0-9A-TV-Z]{8})$/.exec(plain) ?? [];
  const port = Number(digits);
  return secret && port >= 1024 && port <= 65535 ? { port, secret } : undefined;
}
