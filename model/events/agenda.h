#pragma once

#include "model/base/time.h"
#include "model/events/request.h"

#include <cmath>
#include <map>
#include <queue>
#include <vector>

namespace hotlab::events {

struct Event {
    enum class What : std::uint8_t { Retry, LookUp, EndFill, Flush };

    double atS = 0;
    std::uint32_t request = 0; // its number while it is held
    What what = What::Retry;

    // Of a retry.
    std::uint8_t attempt = 0; // counted from 0
    std::uint16_t layout = 0; // the number of the layout that `place` is from
    int leg = 0;
    int place = 0;

    bool operator>(const Event& other) const { return atS > other.atS; }
};

/// What is still to happen, and the requests that it will happen to.
class Agenda {
public:
    double nextS() const { return events_.empty() ? never : events_.top().atS; }
    void add(const Event& event) {
        if (events_.size() >= mostInOrder && slotOf(event) > nextS())
            later_[slotOf(event)].push_back(event);
        else
            events_.push(event);
    }
    Event take() {
        const Event event = events_.top();
        events_.pop();
        for (; !later_.empty() && later_.begin()->first <= nextS(); later_.erase(later_.begin()))
            for (const Event& next : later_.begin()->second)
                events_.push(next);
        return event;
    }

    /// Holds a request for one event.
    void add(Event::What what, double atS, const Request& request) { add({atS, hold(request), what}); }

    std::uint32_t hold(const Request& request) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(held_.size()));
            held_.emplace_back();
        }
        const std::uint32_t number = free_.back();
        free_.pop_back();
        held_[number] = request;
        return number;
    }
    /// Valid until the next request is held.
    Request& operator[](std::uint32_t number) { return held_[number]; }
    Request release(std::uint32_t number) {
        free_.push_back(number);
        return held_[number];
    }

private:
    // A retry storm has a million events to come, and a heap of so many misses the processor's cache at every level.
    // So past this many, events wait unsorted, by the start of their slot of time, until it is next.
    static constexpr std::size_t mostInOrder = 4096;
    static double slotOf(const Event& event) {
        constexpr double slotsPerS = 256;
        return std::floor(event.atS * slotsPerS) / slotsPerS;
    }

    std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
    std::map<double, std::vector<Event>> later_;
    std::vector<Request> held_;
    std::vector<std::uint32_t> free_;
};

} // namespace hotlab::events
