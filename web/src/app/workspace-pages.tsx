import { AccountPage } from "../account/account-page";

export default function WorkspacePages() {
  return <AccountPage />;
}
