const net = require('node:net');
const readline = require('node:readline');
const vscode = require('vscode');

exports.activate = () => {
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
