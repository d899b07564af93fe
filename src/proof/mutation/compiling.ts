// A mutant that does not compile fails the test command, and proves nothing about the tests.

const COMPILER_ERRORS = [
  // tsc, ts-jest and ts-node.
  /^\s*(.*\S(\(\d+,\d+\):|:\d+:\d+ -) |TSError: .*)?error TS\d+: /m,
  /^\W*(TSError: .*)?Unable to compile TypeScript/m,
  // esbuild, under tsx and Vitest.
  /^\W*(\w*Error\b.*: )?Transform failed with \d+ errors?/m,
  // Go says the same when the vet of `go test` objects.
  /^FAIL\s+\S+ \[(build|setup) failed\]/m,
  /^(vet: )?\S+\.go:\d+:\d+: (undefined: |declared and not used|invalid operation|cannot use |syntax error|missing return|".*" imported and not used)/m,
  /^error: could not compile /m,
  /^error\[E\d{4}\]: /m,
  /^\S.*\.java:\d+: error: /m,
  /^\[ERROR\] (COMPILATION ERROR|.*Compilation failure)/m,
  /^Execution failed for task '[^']*:compile\w*'/m,
];

/** `output` is that of a test command that failed, as plain text. */
export function didNotCompile(output: string): boolean {
  return COMPILER_ERRORS.some((pattern) => pattern.test(output));
}
