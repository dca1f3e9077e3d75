import type { Reviewable, Senders } from '@/components/console/review/use-verdicts';

function areTargets(items: Reviewable[]): boolean {
  return items.some(({ id }) => id.startsWith('T-'));
}

/** Sends verdicts on a mission's targets or detections, each with the version that was on screen. */
export function verdictSenders(missionId: string): Senders {
  const send: Senders['send'] = async (api, items, status, note) => {
    await api(`POST /missions/{id}/${areTargets(items) ? 'target-reviews' : 'reviews'}`, {
      params: { id: missionId },
      body: { items: items.map(({ id, version }) => ({ id, version })), status, note },
    });
    return items.map(({ id, version }) => ({ id, status, version: version + 1 }));
  };

  return {
    send,
    // A detection can only be reopened, which would forget that a removed one had been confirmed.
    canTakeBack: (items, status) =>
      status === 'DISMISSED' || (status === 'REMOVED' && areTargets(items)),
    async sendBack(api, items, note) {
      if (!areTargets(items)) return send(api, items, 'UNREVIEWED', note);
      const restored: Reviewable[] = [];
      for (const { id, version } of items)
        restored.push(
          await api('POST /targets/{id}/take-back', { params: { id }, body: { version, note } }),
        );
      return restored;
    },
  };
}
