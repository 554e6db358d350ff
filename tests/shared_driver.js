// Playwright's driver, for one client after another or several at once. Each connection gets a Playwright of its own.
const net = require("net");
const path = require("path");
const { PassThrough } = require("stream");

const [cli, address] = process.argv.slice(2);
const { libCli, utils } = require(path.join(cli, "../lib/coreBundle"));
const { program } = require(path.join(cli, "../lib/utilsBundle"));
libCli.decorateProgram(program);
process.setMaxListeners(0);
process.stdin.on("end", () => process.exit()).resume();

let clients = 0;
const serve = (socket) => {
  clients += 1;
  socket.on("close", () => --clients || utils.gracefullyCloseAll());
  // The driver exits when its input closes, so this one never does.
  const input = socket.pipe(new PassThrough(), { end: false });
  Object.defineProperties(process, { stdin: { value: input }, stdout: { value: socket } });
  program.parse(["run-driver"], { from: "user" });
};
net.createServer(serve).listen(address, () => console.log("ready"));
