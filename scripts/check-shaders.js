// The page of scripts/check-shaders, which defines `shaders` as pairs of a path and its code, each in base64.

const decode = (text) => new TextDecoder().decode(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
const say = (kind, text) => console.log(`<${kind}>${String(text).replace(/\s+/g, " ")}</${kind}>`);

// Each must be refused, or a pass would mean nothing: the first by the compiler, the second by a default limit.
const badShaders = [
  `@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
     if (i == 0u) { workgroupBarrier(); }
   }`,
  "@compute @workgroup_size(32, 32) fn main() {}",
];

async function errorsIn(device, path, code) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const moduleError = await device.popErrorScope();
  const { messages } = await module.getCompilationInfo();
  const errors = messages.filter((m) => m.type === "error").map((m) => `${path}:${m.lineNum}:${m.linePos}: ${m.message}`);
  if (errors.length > 0) return errors;
  if (moduleError) return [`${path}:1: ${moduleError.message}`];

  const line = code.split("\n").findIndex((text) => text.startsWith("@compute")) + 1;
  if (line === 0) return [];
  return device.createComputePipelineAsync({ layout: "auto", compute: { module, entryPoint: "main" } }).then(
    () => [],
    (error) => [`${path}:${line}: ${error.message}`],
  );
}

async function check() {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) return ["WebGPU is not available in this Chromium"];
  const device = await adapter.requestDevice();
  const errors = [];
  for (const [path, code] of shaders) errors.push(...(await errorsIn(device, decode(path), decode(code))));
  // Last, since a device that has been lost on the way accepts everything.
  for (const code of badShaders) {
    if ((await errorsIn(device, "", code)).length === 0) errors.push(`a bad shader was accepted: ${code}`);
  }
  return errors;
}

check()
  .catch((error) => [error])
  .then((errors) => {
    for (const error of errors) say("error", error);
    say("done", errors.length);
  });
