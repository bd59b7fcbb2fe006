// Starts `scenario lsp`. The colours need no code: they are in the grammar.

const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async (context) => {
  const command = workspace.getConfiguration("scenario").get("path");
  const fileEvents = workspace.createFileSystemWatcher("**/*.{scn,rhai}");
  context.subscriptions.push(fileEvents);
  client = new LanguageClient(
    "scenario",
    "Scenario",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "scenario" })),
      synchronize: { fileEvents },
    },
  );
  try {
    await client.start();
  } catch {
    client = undefined;
    window.showErrorMessage(
      `Cannot start "${command} lsp". Install scenario, or give its place in the setting scenario.path.`,
    );
  }
};

exports.deactivate = () => client?.stop();
