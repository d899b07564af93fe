// Runs the built CLI once for each line on descriptor 3, and writes what it printed to descriptor 4.
const fs = require('node:fs');
const net = require('node:net');
const readline = require('node:readline');

const cli = process.argv[2];
const requests = new net.Socket({ fd: 3, writable: false });

readline.createInterface({ input: requests }).on('line', (line) => {
  const { args, cwd } = JSON.parse(line);
  const printed = { stdout: '', stderr: '' };
  for (const name of Object.keys(printed))
    process[name].removeAllListeners('error').write = (text) => Boolean((printed[name] += text));
  process.chdir(cwd);
  process.argv = [process.execPath, cli, ...args];
  process.exitCode = undefined;

  // The call is over when a process of its own would have ended: with nothing left to do.
  requests.unref();
  process.once('beforeExit', () => {
    requests.ref();
    fs.writeFileSync(4, `${JSON.stringify({ status: process.exitCode, ...printed })}\n`);
  });
  delete require.cache[cli];
  require(cli);
});
