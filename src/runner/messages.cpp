#include "runner/messages.hpp"

#include "runner/json_forms.hpp"

namespace vksynctest {

// The scenario follows as it is, since escaping it would cost a stress run a twentieth of its time. The
// writer of scenarios makes no carriage returns, so they can stand for its line ends.
std::string encode(const Job& job) {
  std::string line =
      to_text(Json::array({job.index, job.path, job.budget.count(), job.iterations, job.fewest_iterations,
                           job.stop_at, job.timeout.count(), job.timing})) +
      '\t' + job.text;
  std::ranges::replace(line, '\n', '\r');
  return line;
}

std::string encode(const WorkerMessage& message) {
  return to_text(Json::array(
      {message.kind, json_form::written(message.devices), json_form::written(message.result), message.text}));
}

Job decode_job(const std::string& line) {
  const std::size_t tab = line.find('\t');
  const Json json = Json::parse(line.substr(0, tab));
  std::string text = line.substr(tab + 1);
  std::ranges::replace(text, '\r', '\n');
  return {json.at(0), std::move(text), json.at(1), Seconds(json.at(2).get<double>()),
          json.at(3), json.at(4),      json.at(5), Seconds(json.at(6).get<double>()),
          json.at(7)};
}

WorkerMessage decode_worker_message(const std::string& line) {
  const Json json = Json::parse(line);
  WorkerMessage message{.kind = json.at(0), .text = json.at(3)};
  json_form::read(json.at(1), message.devices);
  json_form::read(json.at(2), message.result);
  return message;
}

}  // namespace vksynctest
