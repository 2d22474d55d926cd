import { expect, expectAccessible, PASSWORD, test } from "../fixture";
import { choose, confirm, pickAction, press, submit, tableRow } from "../support/controls";

test.use({ serverEnv: {} });

test("a person joins by a link that works once, and is shut out when disabled", async ({ page, openPage }) => {
  await page.goto("/admin#/people");
  await press(page, "Add person");
  await expectAccessible(page);
  await submit(page, "Add person", { Email: "illustrator@example.com", Name: "Illustrator", Groups: "design, freelance" });
  const link = await page.getByRole("textbox", { name: "One-time link" }).inputValue();
  await press(page, "Done");
  await expect(tableRow(page, "Illustrator")).toContainText(/Member.*design.*freelance.*Invited/);
  await expectAccessible(page);

  const theirs = await openPage();
  await theirs.goto(link);
  await theirs.getByLabel("New password").fill(PASSWORD);
  await expectAccessible(theirs);
  await press(theirs, "Join");
  await expect(theirs.getByRole("heading", { name: "Home" })).toBeVisible();
  await theirs.goto("/admin");
  await expect(theirs.getByText("You do not have access")).toBeVisible();
  await theirs.goto(link);
  await expect(theirs.getByText("This link does not work")).toBeVisible();

  await choose(page, "Role of Illustrator", "Admin");
  await expect(tableRow(page, "Illustrator").getByRole("button", { name: /^Admin/ })).toBeVisible();
  await theirs.goto("/admin");
  await expect(theirs.getByRole("heading", { name: "Admin" })).toBeVisible();

  await pickAction(page, "Illustrator", "Disable account");
  await confirm(page, "Disable");
  await expect(tableRow(page, "Illustrator")).toContainText("Disabled");
  await theirs.reload();
  await expect(theirs.getByRole("heading", { name: "Sign in to Easel" })).toBeVisible();
});

test("signing in returns to the page that was asked for, and signing out ends it", async ({ addPerson, openPage }) => {
  const { email } = await addPerson();
  const page = await openPage();
  await page.goto("/catalog");
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill("not the password");
  await press(page, "Sign in");
  await expect(page.getByRole("alert")).toContainText(/password/i);
  await expectAccessible(page);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Catalog" })).toBeVisible();

  await page.getByRole("button", { name: email }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await page.getByRole("button", { name: email }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
  expect((await page.request.get("/api/auth/session")).status()).toBe(401);
});

test("an input lock binds an agent until it is removed", async ({ page, owner, connectAgent }) => {
  const projectId = await owner.createProject();
  const sessionId = await owner.createDocument({ projectId, toolId: "quote-card" });
  const agent = await connectAgent("/api/workspace/mcp", (await owner.inviteAgent({ projectId })).secret);
  let attempts = 0;
  async function setShape(shape: string) {
    const { revision } = await agent.call<{ revision: number }>("read_design_context", { sessionId });
    const edit = {
      sessionId,
      label: "Reshape",
      ifRevision: revision,
      transactionId: `shape-${++attempts}`,
      inputValues: { shape },
    };
    const { isError, text } = await agent.attempt("edit_layers", edit);
    return isError ? text : "accepted";
  }

  await page.goto("/admin#/locks");
  await choose(page, "Tool", "Quote card");
  await press(page, "New rule");
  await choose(page, "Input", "Shape");
  await choose(page, "Access", "Limited");
  await expectAccessible(page);
  await submit(page, "Save", { "Allowed values, one a line": "square\nwide" });
  await expect(tableRow(page, "Shape")).toContainText(/Everyone.*Limited.*square, wide/);
  expect(await setShape("wide")).toBe("accepted");
  expect(await setShape("portrait")).toContain("input-not-allowed");

  await pickAction(page, "rule 1", "Remove");
  await expect(page.getByText("Nothing in Quote card is locked")).toBeVisible();
  expect(await setShape("portrait")).toBe("accepted");
});
