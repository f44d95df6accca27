// Debian's Qt is not instrumented, so ThreadSanitizer cannot see the locks that order a job after its start, or a
// posted result after its making, and would report all that is handed over. Suppressing those reports would hide real
// races too. Instead the linker sends the two calls here, and each states the one ordering that Qt guarantees.

#include <QThreadPool>

// As in <sanitizer/tsan_interface.h>, which not every compiler has.
void tsanAcquire(void* token) asm("__tsan_acquire");
void tsanRelease(void* token) asm("__tsan_release");

using Slot = QtPrivate::QSlotObjectBase;

#define INVOKE "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"
bool realInvoke(QObject* object, Slot* slot, Qt::ConnectionType type, void* result) asm("__real_" INVOKE);
bool wrappedInvoke(QObject* object, Slot* slot, Qt::ConnectionType type, void* result) asm("__wrap_" INVOKE);
void wrappedStart(QThreadPool* pool, std::function<void()> job,
                  int priority) asm("__wrap__ZN11QThreadPool5startESt8functionIFvvEEi");

namespace {

class HandedJob : public QRunnable {
public:
    explicit HandedJob(std::function<void()> job) : job_(std::move(job)) { tsanRelease(this); }

    void run() override {
        tsanAcquire(this);
        job_();
    }

private:
    std::function<void()> job_;
};

class HandedSlot : public Slot {
public:
    explicit HandedSlot(Slot* slot) : Slot(relay), slot_(slot) { tsanRelease(this); }

private:
    static void relay(int operation, Slot* self, QObject* receiver, void** arguments, bool* /*equal*/) {
        tsanAcquire(self);
        auto* handed = static_cast<HandedSlot*>(self);
        if (operation == Call) {
            handed->slot_->call(receiver, arguments);
            tsanRelease(self); // either thread may hold the last reference
        } else if (operation == Destroy) {
            handed->slot_->destroyIfLastRef();
            delete handed;
        }
    }

    Slot* slot_;
};

} // namespace

bool wrappedInvoke(QObject* object, Slot* slot, Qt::ConnectionType type, void* result) {
    return realInvoke(object, new HandedSlot(slot), type, result);
}

void wrappedStart(QThreadPool* pool, std::function<void()> job, int priority) {
    pool->start(new HandedJob(std::move(job)), priority);
}
