// Redocly's linter without its command line, which has telemetry and looks for updates.
import { fileURLToPath } from 'node:url';
import { formatProblems, getTotals, lint, loadConfig } from '@redocly/openapi-core';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const config = await loadConfig({ configPath: pathOf('../redocly.yaml') });
const problems = await lint({ ref: pathOf('../../openapi.yaml'), config });
if (problems.length > 0) {
  formatProblems(problems, { format: 'stylish', totals: getTotals(problems), maxProblems: problems.length });
  process.exitCode = 1;
}
