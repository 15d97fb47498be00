"""A real dispatcher and RQ queue, with the test in the worker's place."""

from service.application.wiring import wire
from service.store.logs.schedule import Work
from workers import queues
from workers.dispatcher import GATHERING, Dispatcher
from workers.long_logs import LongLogs


class Dispatching:
    def __init__(self, service, queue_redis):
        self._clock, self.services = service.clock, wire(service.settings, service.store)
        self.long_logs = LongLogs(self.services)
        self.dispatcher = Dispatcher(self.services, queue_redis, self.long_logs)
        self.queue = queues.queue_named(queues.TURNS, queue_redis)

    def batch(self):
        """The work of the next job, which is taken off the queue and struck off as done."""
        self._clock.at += GATHERING
        self.dispatcher.dispatch()
        batches = [job.args[0] for job in self.queue.jobs]
        self.queue.empty()
        taken = [Work(*work) for batch in batches for work in batch]
        self.services.store.due.settle(taken)
        return taken

    def games(self):
        return [work.log_id for work in self.batch()]
