import type { ReactElement } from 'react';

export default function GlobalNotFound(): ReactElement {
  return (
    <html lang="en">
      <body>404</body>
    </html>
  );
}
