const net = require('node:net');
const readline = require('node:readline');
const vscode = require('vscode');

/** code-server gives every tool call a language model, and fails the call where no sign-in has brought Copilot's own. */
function offerDefaultModel() {
  const limits = { maxInputTokens: 1000, maxOutputTokens: 1000, capabilities: {} };
  const model = { id: 'default', name: 'Default', family: 'default', version: '1', isDefault: true, ...limits };
  vscode.lm.registerLanguageModelChatProvider('copilot', {
    provideLanguageModelChatInformation: () => [model],
    provideLanguageModelChatResponse: async () => {},
    provideTokenCount: async () => 1,
  });
}

exports.activate = ({ extension }) => {
  if (extension.packageJSON.contributes) offerDefaultModel();
  const socket = net.connect(process.env.RIG_DRIVER_SOCKET);
  readline.createInterface({ input: socket }).on('line', async (line) => {
    const { id, source, argument } = JSON.parse(line);
    try {
      // tsx wraps the functions that it compiles in calls of __name.
      const action = new Function('__name', 'require', `return ${source}`)((named) => named, require);
      socket.write(`${JSON.stringify({ id, value: await action(vscode, argument) })}\n`);
    } catch (error) {
      socket.write(`${JSON.stringify({ id, error: String(error?.stack ?? error) })}\n`);
    }
  });
};
