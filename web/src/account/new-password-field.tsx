import { TextField } from "../ui";

const SHORTEST_PASSWORD = 10;

export function NewPasswordField(props: { value: string; onChange: (value: string) => void; autoFocus?: boolean }) {
  const description = `${SHORTEST_PASSWORD} characters or more.`;
  return (
    <TextField
      {...props}
      label="New password"
      description={description}
      type="password"
      autoComplete="new-password"
      minLength={SHORTEST_PASSWORD}
      isRequired
    />
  );
}
