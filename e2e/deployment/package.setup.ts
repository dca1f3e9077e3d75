import { test } from '@playwright/test';
import { run } from './site';

test('npm run package makes the archive', async () => {
  test.slow();
  await run('npm', ['run', 'package']);
});
